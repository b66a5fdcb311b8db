import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0027_payouts_and_successors"),
    ]

    operations = [
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.ForeignKey(
                        help_text="Null while they are nobody",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.player",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="games.player",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StudiedHand",
            fields=[
                (
                    "hand",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="studied",
                        serialize=False,
                        to="games.hand",
                    ),
                ),
                ("played_at", models.DateTimeField()),
                ("is_open", models.BooleanField(help_text="Whether everybody saw the cards")),
                (
                    "card_bits",
                    models.BigIntegerField(help_text="A bit for each card, by its index"),
                ),
                (
                    "card_values",
                    models.CharField(help_text="In hexadecimal, the highest first", max_length=8),
                ),
                ("position", models.CharField(blank=True, max_length=16)),
                ("at_showdown", models.BooleanField()),
                (
                    "net_in_blinds",
                    models.FloatField(help_text="Null if the file does not say", null=True),
                ),
                ("pot_in_blinds", models.FloatField()),
                (
                    "review_version",
                    models.PositiveSmallIntegerField(default=0, help_text="0 until its review"),
                ),
                (
                    "is_judged",
                    models.BooleanField(default=False, help_text="Not, for one, under house rules"),
                ),
                (
                    "cost_in_blinds",
                    models.FloatField(help_text="Of its mistakes. Null without any", null=True),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.seat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("action", models.PositiveIntegerField(help_text="Its number in the whole game")),
                ("round", models.PositiveSmallIntegerField()),
                ("cost", models.PositiveBigIntegerField(help_text="In the game's chips")),
                ("cost_in_blinds", models.FloatField()),
                ("advice", models.TextField()),
                (
                    "studied",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mistakes",
                        to="games.studiedhand",
                    ),
                ),
            ],
        ),
    ]

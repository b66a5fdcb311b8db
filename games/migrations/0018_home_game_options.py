"""Cents, rotations, straddles, bomb pots, second boards and rabbit hunts."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0017_blinds_for_any_variant"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="rabbit",
            field=models.JSONField(
                blank=True, default=list, help_text="The rest of each board, if shown"
            ),
        ),
        migrations.AddField(
            model_name="round",
            name="second_board",
            field=models.CharField(blank=True, max_length=15),
        ),
        migrations.AddField(
            model_name="seat",
            name="straddles",
            field=models.BooleanField(default=False, help_text="Whenever they may"),
        ),
        migrations.AddField(
            model_name="table",
            name="allows_rabbit",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="allows_straddles",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="approves_buy_ins",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="bomb_pot_ante",
            field=models.PositiveBigIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="bomb_pot_every",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="chip_size",
            field=models.FloatField(default=1),
        ),
        migrations.AddField(
            model_name="table",
            name="has_double_board",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="is_bomb_pot_called",
            field=models.BooleanField(default=False, help_text="By the host, for the next deal"),
        ),
        migrations.AddField(
            model_name="table",
            name="orbit",
            field=models.PositiveIntegerField(
                default=0, help_text="The next deal's, in a rotation"
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="orbit_games_left",
            field=models.PositiveSmallIntegerField(default=0, help_text="0 before it begins"),
        ),
        migrations.AddField(
            model_name="table",
            name="rotation",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="table",
            name="run_twice",
            field=models.CharField(default="off", max_length=8),
        ),
        migrations.AddField(
            model_name="table",
            name="run_twice_asked",
            field=models.JSONField(
                blank=True,
                default=list,
                help_text="The seats that have yet to agree to run it twice",
            ),
        ),
    ]

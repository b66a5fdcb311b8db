import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_arena_runs"),
    ]

    operations = [
        migrations.CreateModel(
            name="Server",
            fields=[
                ("id", models.CharField(max_length=16, primary_key=True, serialize=False)),
                ("heartbeat_at", models.DateTimeField()),
                (
                    "audiences",
                    models.JSONField(
                        default=dict,
                        help_text="By table: how many sockets, and which players have one",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="action",
            name="checksum",
            field=models.PositiveIntegerField(editable=False, null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="active_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now,
                editable=False,
                help_text="Its last step, or somebody's last visit",
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="dealt_by",
            field=models.CharField(
                blank=True,
                editable=False,
                help_text="The server that took its last step",
                max_length=16,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="is_being_deleted",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="table",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("all_games_played", "All games were played"),
                    ("one_player_left", "Only one player had money left"),
                    ("no_people_left", "Only bots had money left"),
                    ("ended_by_host", "Ended by its host"),
                    ("closed_by_admin", "Closed by the admin"),
                    ("abandoned", "Closed because nobody came"),
                    ("stopped", "Stopped before its last game"),
                ],
                max_length=32,
            ),
        ),
        migrations.CreateModel(
            name="Secret",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField(editable=False)),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="secret_only_one")
                ],
            },
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0024_devices"),
    ]

    operations = [
        migrations.AlterField(
            model_name="table",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("all_games_played", "Played to its planned end"),
                    ("one_player_left", "Only one player had chips left"),
                    ("no_people_left", "Only bots had chips left"),
                    ("ended_by_host", "Ended by its host"),
                    ("closed_by_admin", "Closed by the admin"),
                    ("abandoned", "Closed because nobody came"),
                    ("stopped", "Stopped before its planned end"),
                    ("broken", "Its players were moved to other tables"),
                    ("tournament_over", "Its tournament is over"),
                ],
                max_length=32,
            ),
        ),
    ]

from django.db import migrations, models

HELP = "{position: {name: total}}"


class Migration(migrations.Migration):
    """Stored tallies get a null, which has the first start count their tables again."""

    dependencies = [("games", "0028_study")]

    operations = [
        migrations.AddField("tally", "by_position", models.JSONField(null=True, help_text=HELP)),
        migrations.AlterField(
            "tally", "by_position", models.JSONField(default=dict, null=True, help_text=HELP)
        ),
        migrations.AddIndex(
            "tally",
            models.Index(
                name="tally_outdated",
                fields=["table"],
                condition=models.Q(by_position__isnull=True),
            ),
        ),
    ]

import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0021_tournaments"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="currency",
            field=models.CharField(blank=True, editable=False, max_length=16),
        ),
        migrations.AddField(
            model_name="player",
            name="source_id",
            field=models.CharField(
                blank=True,
                editable=False,
                help_text="Who they are in imported files",
                max_length=128,
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="imported_by",
            field=models.ForeignKey(
                blank=True,
                help_text="Only they see the imported cards that were not shown",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["source_id", "currency"], name="player_by_source"),
        ),
    ]

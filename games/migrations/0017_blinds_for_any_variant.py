"""Lets any variant be stored, with or without blinds. The columns change only in their labels."""

from typing import Any

from django.db import migrations, models
from django.db.models import Q

RELABELLED: dict[str, "models.Field[Any, Any]"] = {
    "absent_host": models.ForeignKey(
        "games.player",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="+",
        help_text="The usual host, while another player stands in",
    ),
    "betting": models.CharField(blank=True, max_length=16),
    "failure": models.TextField(blank=True, help_text="The error that paused the table"),
    "is_public": models.BooleanField(),
    "money": models.PositiveBigIntegerField(),
    "n_games": models.PositiveIntegerField(blank=True, null=True),
    "n_player": models.PositiveSmallIntegerField(),
    "pace": models.FloatField(),
    "rules": models.CharField(max_length=16),
    "time_bank": models.PositiveSmallIntegerField(default=30),
}


class Migration(migrations.Migration):
    dependencies = [("games", "0016_copy_rules_into_games")]

    operations = [
        migrations.RemoveConstraint("table", "table_format_fits_rules"),
        *(migrations.AlterField("table", name, field) for name, field in RELABELLED.items()),
        migrations.AddConstraint(
            "table",
            models.CheckConstraint(
                name="table_format_has_blinds",
                condition=Q(format="", small_blind=None, big_blind=None)
                | Q(
                    format__in=["cash", "sit_and_go"],
                    small_blind__isnull=False,
                    big_blind__isnull=False,
                    big_blind__gte=1,
                ),
            ),
        ),
    ]

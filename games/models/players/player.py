from django.db import models
from django.db.models import Q

from games.formats.money import MAX_CURRENCY_LENGTH
from games.formats.names import MAX_NAME_LENGTH

HASH_LENGTH = 64


class Player(models.Model):
    """Somebody who hosts or sits at tables: a guest, a bot, or a name in an imported file."""

    class Kind(models.TextChoices):
        GUEST = "guest"
        BOT = "bot"
        IMPORTED = "imported"

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    kind = models.CharField(max_length=16, choices=Kind)
    is_from_api = models.BooleanField(default=False, help_text="Made for a program's token")
    recovery_hash = models.CharField(max_length=HASH_LENGTH, blank=True, editable=False)
    recovery_made_at = models.DateTimeField(null=True, editable=False)
    source_id = models.CharField(
        max_length=128, blank=True, editable=False, help_text="Who they are in imported files"
    )
    currency = models.CharField(max_length=MAX_CURRENCY_LENGTH, blank=True, editable=False)
    created_at = models.DateTimeField("created", auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["recovery_hash"], name="player_by_recovery"),
            models.Index(fields=["source_id", "currency"], name="player_by_source"),
        ]
        constraints = [
            models.CheckConstraint(name="player_has_name", condition=~Q(name="")),
        ]

    def __str__(self) -> str:
        return self.name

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
    token_hash = models.CharField(max_length=HASH_LENGTH, blank=True, editable=False)
    source_id = models.CharField(
        max_length=128, blank=True, editable=False, help_text="Who they are in imported files"
    )
    currency = models.CharField(max_length=MAX_CURRENCY_LENGTH, blank=True, editable=False)
    created_at = models.DateTimeField("created", auto_now_add=True)

    class Meta:
        indexes = [
            models.Index(fields=["token_hash"], name="player_by_token"),
            models.Index(fields=["source_id", "currency"], name="player_by_source"),
        ]
        constraints = [
            models.CheckConstraint(name="player_has_name", condition=~Q(name="")),
            models.UniqueConstraint(
                name="player_token_unique", fields=["token_hash"], condition=~Q(token_hash="")
            ),
        ]

    def __str__(self) -> str:
        return self.name

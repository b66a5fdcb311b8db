"""The browsers and API tokens by which the site knows a player, and the codes that add one."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models.players.player import HASH_LENGTH, Player


class Device(models.Model):
    """A dropped device keeps its row, which tells every server to close the device's sockets."""

    class Kind(models.TextChoices):
        BROWSER = "browser"
        TOKEN = "token", "API token"

    player = models.ForeignKey(Player, models.CASCADE, related_name="devices")
    kind = models.CharField(max_length=16, choices=Kind)
    key = models.CharField(
        max_length=HASH_LENGTH,
        blank=True,
        editable=False,
        help_text="A token's hash, or what a browser's session calls the device",
    )
    label = models.CharField(max_length=64, blank=True, help_text="Such as Safari on iPhone")
    added_at = models.DateTimeField(default=timezone.now)
    seen_at = models.DateTimeField(null=True, blank=True, help_text="A browser's, to the day")
    dropped_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["dropped_at"], name="device_dropped", condition=Q(dropped_at__isnull=False)
            )
        ]
        constraints = [
            models.UniqueConstraint(name="device_key_unique", fields=["key", "player"]),
            models.UniqueConstraint(
                name="device_token_unique", fields=["key"], condition=Q(kind="token")
            ),
        ]

    def __str__(self) -> str:
        return self.label or self.get_kind_display()


class DeviceCode(models.Model):
    """A short code that adds one device to a player. Using it deletes the row."""

    code_hash = models.CharField(max_length=HASH_LENGTH, unique=True, editable=False)
    made_on = models.ForeignKey(Device, models.CASCADE, related_name="codes")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"A code until {self.expires_at:%H:%M}"

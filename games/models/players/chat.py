from django.db import models

from games.formats.names import MAX_NAME_LENGTH
from games.models.players.player import Player
from games.models.table import Table

MAX_CHAT_LENGTH = 280


class Line(models.Model):
    """What somebody said or, with no author, a notice about them."""

    number = models.PositiveIntegerField()
    author = models.ForeignKey(Player, models.PROTECT, null=True, blank=True, related_name="+")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    text = models.CharField(max_length=MAX_CHAT_LENGTH)
    created_at = models.DateTimeField("written")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.name}: {self.text}"


class ChatLine(Line):
    """A line of a table's chat."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="chat", db_index=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="chat_number_unique", fields=["table", "number"])
        ]

from django.db import models
from django.db.models import Q

from games.formats.names import MAX_NAME_LENGTH
from games.models.players.seat import Seat


class LedgerEntry(models.Model):
    """Money that came to a table or left it."""

    class Kind(models.TextChoices):
        BUY_IN = "buy_in"
        REBUY = "rebuy"
        TOP_UP = "top_up"
        CASH_OUT = "cash_out"
        CORRECTION = "correction"  # the only kind that can be negative

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="ledger")
    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.BigIntegerField()
    by = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="The host who made or approved it"
    )
    game_number = models.PositiveIntegerField("the table's latest game")

    class Meta:
        verbose_name_plural = "ledger entries"
        constraints = [
            models.CheckConstraint(
                name="ledger_moves_money",
                condition=Q(amount__gte=1) | Q(kind="correction", amount__lt=0),
            ),
            models.CheckConstraint(
                name="ledger_kind_known",
                condition=Q(kind__in=["buy_in", "rebuy", "top_up", "cash_out", "correction"]),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.kind} of {self.amount} chips"

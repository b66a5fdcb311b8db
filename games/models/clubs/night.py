"""A club's books. Nights are derived: `services.clubs.nights` copies them from the ledgers."""

from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.formats.money import MAX_CURRENCY_LENGTH
from games.formats.names import MAX_NAME_LENGTH
from games.models.clubs.club import Alias, Club, Member
from games.models.play.game import Game
from games.models.table import Table
from games.models.tournament import Tournament


class Night(models.Model):
    """A finished table, tournament or import. It is deleted with that."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="nights", db_index=False)
    table = models.OneToOneField(Table, models.CASCADE, null=True, related_name="night")
    tournament = models.OneToOneField(Tournament, models.CASCADE, null=True, related_name="night")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    played_at = models.DateTimeField()
    n_players = models.PositiveIntegerField(default=0)
    n_hands = models.PositiveIntegerField(default=0, help_text="A longer log can add to them")

    class Meta:
        indexes = [models.Index(name="night_by_time", fields=["club", "played_at"])]
        constraints = [
            models.CheckConstraint(
                name="night_has_one_source",
                condition=Q(table=None, tournament__isnull=False)
                | Q(table__isnull=False, tournament=None),
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/clubs/{self.club_id}/nights/{self.table_id or self.tournament_id}/"


class NightResult(models.Model):
    """One line of a night's ledger. It is a member's or, in an import, an alias's."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="results")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="results")
    alias = models.ForeignKey(Alias, models.CASCADE, null=True, related_name="results")
    net_cents = models.BigIntegerField()
    currency = models.CharField(
        max_length=MAX_CURRENCY_LENGTH, blank=True, help_text="Empty for dollars"
    )
    owed_cents = models.BigIntegerField(default=0, help_text="To them, by the night's settle-up")
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In a tournament")
    points = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.member or self.alias} at {self.night}"


class Highlight(models.Model):
    """A night's candidate for one of the club's records. It names only what the table saw."""

    class Kind(models.TextChoices):
        POT = "pot", "Biggest pot"
        LOSS = "loss", "Costliest hand"
        HAND = "hand", "Best hand"

    result = models.ForeignKey(NightResult, models.CASCADE, related_name="highlights")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=8, choices=Kind)
    score = models.BigIntegerField(help_text="The highest holds the record")
    text = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.text


class Repayment(models.Model):
    """A debt that has been marked as paid."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="repayments")
    payer = models.ForeignKey(Member, models.CASCADE, related_name="+")
    payee = models.ForeignKey(Member, models.CASCADE, related_name="+")
    cents = models.PositiveBigIntegerField()
    marked_by = models.CharField(max_length=MAX_NAME_LENGTH)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.payer} paid {self.payee}"

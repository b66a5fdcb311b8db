from collections.abc import Mapping
from dataclasses import dataclass

from django.db import models

from games.engine import CENT, Amount, Rank
from games.models.players.seat import Seat
from games.models.table import Table

MOST_POINTS = 128


@dataclass(frozen=True)
class Point:
    """Where a player stood after a game, in dollars."""

    game: int
    money: Amount
    net: float
    luck: float


class Tally(models.Model):
    """A player's running totals at one table, so that no page has to read all its games.

    It is derived: `services.history.tallies` can count it again from the games.
    """

    STATS = (
        *("games", "wins", "net_cents", "showdowns", "showdowns_won"),
        *("preflop_hands", "vpip_hands", "pfr_hands", "postflop_bets", "postflop_calls"),
        *("all_ins", "luck_cents"),
        *(f"rank_{rank.value}" for rank in Rank),
    )

    table = models.ForeignKey(Table, models.CASCADE, related_name="tallies", db_index=False)
    # The player's latest session with a counted game.
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="tally")

    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    net_cents = models.BigIntegerField(default=0)
    showdowns = models.PositiveIntegerField(default=0)
    showdowns_won = models.PositiveIntegerField(default=0)

    preflop_hands = models.PositiveIntegerField(default=0)
    vpip_hands = models.PositiveIntegerField(default=0)
    pfr_hands = models.PositiveIntegerField(default=0)
    postflop_bets = models.PositiveIntegerField(default=0, help_text="Raises included")
    postflop_calls = models.PositiveIntegerField(default=0)
    all_ins = models.PositiveIntegerField(default=0)
    luck_cents = models.FloatField(default=0)  # an average, so it has fractions of a cent

    rank_0 = models.PositiveIntegerField(default=0)
    rank_1 = models.PositiveIntegerField(default=0)
    rank_2 = models.PositiveIntegerField(default=0)
    rank_3 = models.PositiveIntegerField(default=0)
    rank_4 = models.PositiveIntegerField(default=0)
    rank_5 = models.PositiveIntegerField(default=0)
    rank_6 = models.PositiveIntegerField(default=0)
    rank_7 = models.PositiveIntegerField(default=0)
    rank_8 = models.PositiveIntegerField(default=0)
    rank_9 = models.PositiveIntegerField(default=0)

    # It is null only in an older site, until the first start has counted its games again.
    by_position = models.JSONField(default=dict, null=True, help_text="{position: {name: total}}")

    points = models.JSONField(
        default=list, help_text="[their games so far, game number, money, net cents, luck cents]"
    )

    class Meta:
        verbose_name_plural = "tallies"
        indexes = [
            models.Index(name="tally_by_games", fields=["table", "-games"]),
            models.Index(
                name="tally_outdated",
                fields=["table"],
                condition=models.Q(by_position__isnull=True),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.seat}'s tally"

    @property
    def net(self) -> Amount:
        return CENT.dollars(self.net_cents)

    @property
    def curve(self) -> list[Point]:
        return [
            Point(game, money, net / 100, luck / 100) for _, game, money, net, luck in self.points
        ]

    def add(self, stats: Mapping[str, float], *, game: int, money: tuple[Amount, Amount]) -> None:
        """`money` is the player's stack before that game and after it, in dollars."""
        if not self.points:
            self.points = [[0, game - 1, money[0], 0, 0]]
        for name, amount in stats.items():
            if amount:
                setattr(self, name, getattr(self, name) + amount)
        # Every second point is dropped when there are too many. The latest is always there.
        stride = 1 << ((self.games - 1) // MOST_POINTS).bit_length()
        self.points = [point for point in self.points if point[0] % stride == 0]
        self.points.append([self.games, game, money[1], self.net_cents, round(self.luck_cents)])

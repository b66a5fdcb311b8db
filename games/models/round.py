import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache

from django.db import models
from django.db.models import Q

from games.engine import MAX_REASON_LENGTH, ActionKind, ActionRecord, RoundRecord
from games.house_rules.declaration import MOST_BOARD_CARDS
from games.models.game import RANK_CHOICES, Game
from games.models.game_json import load_cards
from games.models.seat import Seat

_WITHOUT_AMOUNT = ["fold", "check", "show", "muck"]
_WITH_AMOUNT = [
    *("bet", "call", "raise", "uncalled"),
    *("small_blind", "big_blind", "straddle", "post", "dead_blind", "ante"),
]


class Round(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    board = models.CharField(max_length=MOST_BOARD_CARDS * 3, blank=True)
    second_board = models.CharField(max_length=MOST_BOARD_CARDS * 3, blank=True)
    dealer_steps = models.PositiveSmallIntegerField(
        default=0, help_text="After its betting, and before the next round or the game's end"
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="round_number_unique", fields=["game", "number"]),
            models.CheckConstraint(name="round_counts_from_one", condition=Q(number__gte=1)),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def boards(self) -> list[str]:
        return [self.board, self.second_board] if self.second_board else [self.board]

    def record(self, actions: Iterable["Action"], seat_numbers: Mapping[int, int]) -> RoundRecord:
        recorded = [
            _action_record(
                seat_numbers[each.seat_id], each.kind, each.amount, each.rank, each.reason
            )
            for each in actions
        ]
        return RoundRecord(self.number, tuple(map(load_cards, self.boards)), tuple(recorded))


@lru_cache(maxsize=2048)  # most actions recur, and a cached record is faster than a new one
def _action_record(
    seat: int, kind: str, amount: int, rank: int | None, reason: str
) -> ActionRecord:
    return ActionRecord(seat, ActionKind(kind), amount, rank, reason)


class Action(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="actions", db_index=False)
    number = models.PositiveSmallIntegerField()
    seat = models.ForeignKey(Seat, models.RESTRICT, related_name="actions")
    kind = models.CharField(max_length=16)
    amount = models.PositiveBigIntegerField()
    rank = models.PositiveSmallIntegerField(choices=RANK_CHOICES, null=True, blank=True)
    reason = models.CharField(max_length=MAX_REASON_LENGTH, blank=True, help_text="A bot's")
    checksum = models.PositiveIntegerField(null=True, editable=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="action_number_unique", fields=["round", "number"]),
            models.CheckConstraint(
                name="action_amount_fits_kind",
                condition=Q(kind__in=_WITHOUT_AMOUNT, amount=0)
                | Q(kind__in=_WITH_AMOUNT, amount__gte=1),
            ),
            models.CheckConstraint(name="action_rank_known", condition=Q(rank__lte=9)),
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.amount}"

    def checksum_with(self, deck: str) -> int:
        """Lets `audit` find an altered bet or deck, even where the game is still legal."""
        written = f"{deck} {self.number} {self.kind} {self.amount}"
        return zlib.crc32(written.encode()) >> 1  # the column is signed

"""Who sits where: the draw, and the players and seats that balance two tables."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from games.engine.betting.button import (
    NOBODY_LATE,
    Positions,
    is_between,
    next_seat,
    next_seating,
)

_Player = TypeVar("_Player")


def tables_needed(players: int, seats: int) -> int:
    return math.ceil(players / seats)


def draw(players: Sequence[_Player], seats: int, random: Random) -> list[dict[int, _Player]]:
    """Random seats, at as few tables as will do. No two tables differ by more than one player."""
    shuffled, n_tables = random.sample(players, len(players)), tables_needed(len(players), seats)
    groups = [shuffled[first::n_tables] for first in range(n_tables)]
    return [
        dict(zip(random.sample(range(1, seats + 1), len(group)), group, strict=True))
        for group in groups
    ]


@dataclass(frozen=True)
class Layout:
    """One table's seats, and where the blinds were in its latest hand."""

    seats: int
    taken: Collection[int]
    latest: Positions | None

    @property
    def free(self) -> list[int]:
        return [seat for seat in range(1, self.seats + 1) if seat not in self.taken]

    @property
    def next_big_blind(self) -> int:
        """The player whom the table gives up, if it is too large."""
        return self._next_positions(self.taken).big_blind

    def balancing_seat(self) -> int | None:
        """The free seat that posts the big blind soonest. With None, the move waits a hand."""
        after = self.latest.big_blind if self.latest else 0
        return next_seat(fair, after) if (fair := self._fair_seats()) else None

    def random_seat(self, random: Random) -> int:
        return random.choice(self._fair_seats() or self.free)

    def _fair_seats(self) -> list[int]:
        """Between the button and the small blind, a newcomer would act last, and for nothing."""
        return [seat for seat in self.free if not self._is_behind_button(seat)]

    def _is_behind_button(self, seat: int) -> bool:
        if not self.latest or len(self.taken) < 2:
            return False
        at = self._next_positions([*self.taken, seat])
        return is_between(seat, at.button, at.small_blind)

    def _next_positions(self, players: Collection[int]) -> Positions:
        return next_seating(players, self.latest, NOBODY_LATE).positions

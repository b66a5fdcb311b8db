"""The bets that a game forces: blinds and antes, and the levels by which they rise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.engine.betting.actions import ActionKind


@dataclass(frozen=True)
class Stakes:
    small_blind: int = 1
    big_blind: int = 2
    """It is also the minimum bet."""
    ante: int = 0
    is_big_blind_ante: bool = False
    """Whether the big blind alone pays the ante, for the whole table."""

    @property
    def straddle(self) -> int:
        return 2 * self.big_blind


@dataclass(frozen=True)
class ForcedBet:
    seat: int
    kind: ActionKind
    amount: int
    """What is due. A player with a shorter stack goes all-in."""


@dataclass(frozen=True)
class Level:
    """It lasts so many `hands` or, under a tournament's clock, `seconds`. A break may follow."""

    stakes: Stakes
    seconds: float | None = None
    hands: int | None = None
    break_seconds: float = 0


def first_hands(levels: Sequence[Level]) -> Iterator[tuple[int, Level]]:
    """Each level with the number of its first hand, for as long as the levels count hands."""
    number = 1
    for level in levels:
        yield number, level
        if level.hands is None:
            return
        number += level.hands

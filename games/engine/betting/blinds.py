"""The bets that a game forces: blinds and antes, and how they rise in a sit-and-go."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import Self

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

    def rising(self) -> Iterator[Self]:
        """The levels of a sit-and-go: 1, 2, 3, 5, 10, 15, 25, 50, 100... times these stakes."""
        later = (step * 10**power for power in count() for step in (10, 15, 25, 50))
        for factors in ((1, 2, 3, 5), later):
            for factor in factors:
                yield replace(
                    self,
                    small_blind=factor * self.small_blind,
                    big_blind=factor * self.big_blind,
                    ante=factor * self.ante,
                )


@dataclass(frozen=True)
class ForcedBet:
    seat: int
    kind: ActionKind
    amount: int
    """What is due. A player with a shorter stack goes all-in."""


@dataclass(frozen=True)
class Level:
    from_game: int
    stakes: Stakes


@lru_cache  # every view of a table lists them
def rising_levels(first: Stakes, *, games_each: int, all_money: int) -> tuple[Level, ...]:
    """A sit-and-go's schedule. It ends where one of the last two players is always all-in."""
    levels: list[Level] = []
    for stakes in first.rising():
        levels.append(Level(1 + games_each * len(levels), stakes))
        if 2 * stakes.big_blind >= all_money:
            break
    return tuple(levels)

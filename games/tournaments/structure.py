"""A tournament's levels, and a structure for a host who says only how many and how long."""

import math
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import count
from typing import Any, Self

from games.engine import Stakes

USUAL_GROWTH = 1.45
STARTING_BIG_BLINDS = 100
# A tournament is usually over by the time that all its chips come to this many big blinds.
FINAL_BIG_BLINDS = 20
FIRST_LEVEL_WITH_ANTE = 4
BREAK_SECONDS, SECONDS_BETWEEN_BREAKS = 5 * 60, 60 * 60

_LEVEL_MINUTES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 60, 90, 120)
_ROUND_AMOUNTS: list[int] = sorted(
    {step * 10**power // 10 for power in range(13) for step in (10, 15, 20, 25, 30, 40, 50, 60, 75)}
)


@dataclass(frozen=True)
class Level:
    """It lasts so many `seconds` or so many `hands`, and a break may follow it."""

    stakes: Stakes
    seconds: float | None = None
    hands: int | None = None
    break_seconds: float = 0

    @classmethod
    def from_dict(cls, stored: dict[str, Any]) -> Self:
        return cls(**stored | {"stakes": Stakes(**stored["stakes"])})

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def suggest(*, players: int, stack: int, minutes: float, big_blind_ante: bool) -> list[Level]:
    """Levels that leave one player after about so many minutes, breaks included."""
    n_breaks = max(0, round(60 * minutes / SECONDS_BETWEEN_BREAKS) - 1)
    minutes_of_play = minutes - n_breaks * BREAK_SECONDS / 60
    rise = max(2, players * stack / FINAL_BIG_BLINDS / (2 * _first_small_blind(stack)))
    ideal = minutes_of_play / math.log(rise, USUAL_GROWTH)
    length = min(_LEVEL_MINUTES, key=lambda each: abs(each - ideal))
    growth = rise ** (1 / max(1, minutes_of_play / length - 1))
    levels_between_breaks = max(1, round(SECONDS_BETWEEN_BREAKS / 60 / length))
    levels = []
    for number, stakes in enumerate(ladder(players, stack, big_blind_ante, growth), start=1):
        has_break = n_breaks and number % levels_between_breaks == 0
        levels.append(Level(stakes, 60 * length, break_seconds=BREAK_SECONDS if has_break else 0))
    return levels


def ladder(
    players: int, stack: int, big_blind_ante: bool, growth: float = USUAL_GROWTH
) -> Iterator[Stakes]:
    """Round blinds, which rise until one of the last two players is always all-in."""
    first, small = _first_small_blind(stack), 0
    for number in count(1):
        small = _round_amount(first * growth ** (number - 1), above=small)
        ante = 2 * small if big_blind_ante else _round_amount(small / 4) * (small >= 4)
        ante *= number >= FIRST_LEVEL_WITH_ANTE
        yield Stakes(small, 2 * small, ante, big_blind_ante and ante > 0)
        if 4 * small >= players * stack:
            return


def _first_small_blind(stack: int) -> int:
    return _round_amount(stack / STARTING_BIG_BLINDS / 2)


def _round_amount(near: float, *, above: int = 0) -> int:
    return min((each for each in _ROUND_AMOUNTS if each > above), key=lambda each: abs(each - near))

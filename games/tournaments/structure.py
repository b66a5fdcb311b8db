"""Ladders of blinds: a sit-and-go's, and one for a host who says only how many and how long."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count

from games.engine import Level, Stakes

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


@lru_cache  # every view of its table lists them
def sit_and_go(first: Stakes, *, hands_each: int, all_chips: int) -> tuple[Level, ...]:
    """1, 2, 3, 5, 10, 15, 25, 50, 100... times the first stakes."""
    later = (step * 10**power for power in count() for step in (10, 15, 25, 50))
    rising = (_times(first, factor) for factor in chain((1, 2, 3, 5), later))
    return tuple(Level(each, hands=hands_each) for each in _until_all_in(rising, all_chips))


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
    return _until_all_in(_round_stakes(stack, big_blind_ante, growth), players * stack)


def _until_all_in(rising: Iterable[Stakes], all_chips: int) -> Iterator[Stakes]:
    """A ladder ends where one of the last two players is always all-in."""
    for stakes in rising:
        yield stakes
        if 2 * stakes.big_blind >= all_chips:
            return


def _times(stakes: Stakes, factor: int) -> Stakes:
    small, big, ante = stakes.small_blind, stakes.big_blind, stakes.ante
    return replace(stakes, small_blind=factor * small, big_blind=factor * big, ante=factor * ante)


def _round_stakes(stack: int, big_blind_ante: bool, growth: float) -> Iterator[Stakes]:
    first, small = _first_small_blind(stack), 0
    for number in count(1):
        small = _round_amount(first * growth ** (number - 1), above=small)
        ante = 2 * small if big_blind_ante else _round_amount(small / 4) * (small >= 4)
        ante *= number >= FIRST_LEVEL_WITH_ANTE
        yield Stakes(small, 2 * small, ante, big_blind_ante and ante > 0)


def _first_small_blind(stack: int) -> int:
    return _round_amount(stack / STARTING_BIG_BLINDS / 2)


def _round_amount(near: float, *, above: int = 0) -> int:
    return min((each for each in _ROUND_AMOUNTS if each > above), key=lambda each: abs(each - near))

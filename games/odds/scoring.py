"""The engine's ranking, for a whole array of patterns at once. It fills the lookup tables.

A strength is the engine's `Hand.strength`: six digits in base 16, the rank turned upside down
and then the best five values. `counts` has a row for each value and a column for each pattern.
"""

import numpy as np
from numpy.typing import NDArray

from games.engine import Rank, Value
from games.odds.patterns import Integers

_VALUES = np.array(list(Value), np.int8)[:, None]
_REPEATED = np.array([0, 0x1, 0x11, 0x111, 0x1111])  # times a digit, writes it so many times
_RANK_DIGIT = 16**5


def score_values(counts: Integers) -> Integers:
    """The strengths of hands without a flush."""
    sizes, digits = _best_groups(counts)
    first, second = sizes[:2]
    straight = _straight_digits(counts)
    rank = _first_that_holds(
        {
            Rank.FOUR_OF_A_KIND: first == 4,
            Rank.FULL_HOUSE: (first == 3) & (second == 2),
            Rank.STRAIGHT: straight > 0,
            Rank.THREE_OF_A_KIND: first == 3,
            Rank.TWO_PAIR: second == 2,
            Rank.ONE_PAIR: first == 2,
        },
        otherwise=Rank.HIGH_CARD,
    )
    return _strength(rank, np.where(rank == Rank.STRAIGHT, straight, digits))


def score_flushes(counts: Integers) -> Integers:
    """The strengths of cards of one suit, and 0 for fewer than five."""
    _, digits = _best_groups(counts)
    straight = _straight_digits(counts)
    rank = _first_that_holds(
        {Rank.ROYAL_FLUSH: straight // 16**4 == Value.ACE, Rank.STRAIGHT_FLUSH: straight > 0},
        otherwise=Rank.FLUSH,
    )
    strength = _strength(rank, np.where(straight > 0, straight, digits))
    return np.where(counts.sum(axis=0) >= 5, strength, 0)


def _best_groups(counts: Integers) -> tuple[list[Integers], Integers]:
    """Fills five places, each time with the largest group that fits, and the highest of those.

    Gives the groups' sizes, and the five values as digits.
    """
    room = np.full(counts.shape[1], 5, np.int8)
    digits = np.zeros(counts.shape[1], np.int64)
    sizes = []
    for _ in range(5):
        best = (16 * np.minimum(counts, room) + _VALUES).max(axis=0)
        size, value = best >> 4, best & 15
        digits = (digits << 4 * size) + value * _REPEATED.take(size)
        counts = counts * (value != _VALUES)
        room -= size
        sizes.append(size)
    return sizes, digits


def _straight_digits(counts: Integers) -> Integers:
    """The values of the highest straight as digits, or 0."""
    ladder = np.array([Value.ACE, *Value])  # A-2-3-4-5 is the lowest straight
    present = counts[ladder - Value.TWO] > 0
    digits = np.zeros(counts.shape[1], np.int64)
    for bottom in range(len(ladder) - 4):
        run = slice(bottom, bottom + 5)
        digits[present[run].all(axis=0)] = (ladder[run] * 16 ** np.arange(5)).sum()
    return digits


def _first_that_holds(conditions: dict[Rank, NDArray[np.bool]], otherwise: Rank) -> Integers:
    return np.select(list(conditions.values()), np.array(list(conditions)), otherwise)


def _strength(rank: Integers, digits: Integers) -> Integers:
    return ((Rank.HIGH_CARD - rank) * _RANK_DIGIT + digits).astype(np.int32)

"""The strength of every key and of every flush, in lookup tables.

A strength is the engine's `Hand.strength`: six digits in base 16, the rank's place from the bottom
and then the best five values. `counts` has a row for each value and a column for each pattern.

The tables are built on first use and never changed. Threads that arrive together may each build
them, which is harmless.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from games.engine import Hand, Rank, Value
from games.odds.patterns import LOW_BITS, Integers, look_up, suit_patterns, value_patterns

_LOW_HALF = (1 << LOW_BITS) - 1
_VALUES = np.array(list(Value), np.int8)[:, None]
_REPEATED = np.array([0, 0x1, 0x11, 0x111, 0x1111])  # `digit * _REPEATED[n]` repeats it n times


def value_strengths(keys: Integers, size: int = 7, hand_type: type[Hand] = Hand) -> Integers:
    """What `size` cards are worth if they hold no flush."""
    table = _value_table(size, hand_type)  # type: ignore[arg-type]  # a class is hashable
    return look_up(table, place_of(keys, size))


def flush_strengths(masks: Integers, hand_type: type[Hand] = Hand) -> Integers:
    """What the cards of one suit are worth, which is 0 for fewer than five."""
    return look_up(_flush_table(hand_type), masks)  # type: ignore[arg-type]


def place_of(keys: Integers, size: int) -> Integers:
    """The index of each key in `value_patterns(size)`."""
    start_by_high, place_by_low = _place_tables(size)
    return look_up(start_by_high, keys >> LOW_BITS) + look_up(place_by_low, keys & _LOW_HALF)


@cache
def _place_tables(size: int) -> tuple[Integers, Integers]:
    """A perfect hash: a key's index is the start of its high half plus the offset of its low half.

    Sorted keys with the same high half form a run, which lists every low half that brings the
    total to `size` cards. So a low half has the same offset in each run that it is in.
    """
    keys = value_patterns(size).keys
    high, low = keys >> LOW_BITS, keys & _LOW_HALF
    start_by_high = np.searchsorted(high, np.arange(high.max() + 1))
    place_by_low = np.zeros(low.max() + 1, np.intp)
    place_by_low[low] = np.arange(len(keys)) - start_by_high[high]
    # Small numbers keep the tables in the processor's cache.
    return start_by_high.astype(np.uint16), place_by_low.astype(np.uint16)


@cache
def _value_table(size: int, hand_type: type[Hand]) -> Integers:
    counts = value_patterns(size).counts
    (first, second, *_), digits = _best_groups(counts)
    straight = _straight_digits(counts, hand_type.low_ace)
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
    return _strength(rank, np.where(rank == Rank.STRAIGHT, straight, digits), hand_type)


@cache
def _flush_table(hand_type: type[Hand]) -> Integers:
    counts = suit_patterns().counts
    _, digits = _best_groups(counts)
    straight = _straight_digits(counts, hand_type.low_ace)
    rank = _first_that_holds(
        {Rank.ROYAL_FLUSH: straight // 16**4 == Value.ACE, Rank.STRAIGHT_FLUSH: straight > 0},
        otherwise=Rank.FLUSH,
    )
    strength = _strength(rank, np.where(straight > 0, straight, digits), hand_type)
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


def _straight_digits(counts: Integers, low_ace: int) -> Integers:
    """The values of the highest straight as digits, or 0."""
    ladder = np.array([Value.ACE, *(value for value in Value if value > low_ace)])
    present = counts[ladder - Value.TWO] > 0
    digits = np.zeros(counts.shape[1], np.int64)
    for bottom in range(len(ladder) - 4):
        run = slice(bottom, bottom + 5)
        digits[present[run].all(axis=0)] = (ladder[run] * 16 ** np.arange(5)).sum()
    return digits


def _first_that_holds(conditions: dict[Rank, NDArray[np.bool]], otherwise: Rank) -> Integers:
    return np.select(list(conditions.values()), np.array(list(conditions)), otherwise)


def _strength(rank: Integers, digits: Integers, hand_type: type[Hand]) -> Integers:
    places = np.array([hand_type.worst_to_best.index(each) for each in Rank])
    return (look_up(places, rank) * 16**5 + digits).astype(np.int32)

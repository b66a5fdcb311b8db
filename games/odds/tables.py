"""Looks up the strength of seven cards: by their key, or by the mask of their flush.

The tables are built on first use and never changed. Threads that arrive together may each build
them, which is harmless.
"""

from functools import cache

import numpy as np

from games.odds.patterns import LOW_BITS, Integers, suit_patterns, value_patterns
from games.odds.scoring import score_flushes, score_values

_LOW_HALF = (1 << LOW_BITS) - 1


def look_up(table: Integers, places: Integers) -> Integers:
    """`table[places]`, for places that are known to exist: "clip" is NumPy's quickest way."""
    return table.take(places, mode="clip")


def value_strengths(keys: Integers) -> Integers:
    """What seven cards are worth if they hold no flush."""
    start_by_high, place_by_low, strengths = _value_tables()
    starts = look_up(start_by_high, keys >> LOW_BITS)
    return look_up(strengths, starts + look_up(place_by_low, keys & _LOW_HALF))


def flush_strengths(masks: Integers) -> Integers:
    """What the cards of one suit are worth, which is 0 for fewer than five."""
    return look_up(_flush_table(), masks)


@cache
def _value_tables() -> tuple[Integers, Integers, Integers]:
    """The strengths of the 49,205 patterns, and two tables that find a key's place among them.

    In rising order, the keys with the same high half form a run, which lists every low half that
    brings it to seven cards. So a low half has the same place in each run that it is in.
    """
    counts, keys = value_patterns(7)
    high, low = keys >> LOW_BITS, keys & _LOW_HALF
    start_by_high = np.searchsorted(high, np.arange(high.max() + 1))
    place_by_low = np.zeros(low.max() + 1, np.intp)
    place_by_low[low] = np.arange(len(keys)) - start_by_high[high]
    # Small numbers keep the tables in the processor's cache.
    return start_by_high.astype(np.uint16), place_by_low.astype(np.uint16), score_values(counts)


@cache
def _flush_table() -> Integers:
    return score_flushes(suit_patterns().counts)

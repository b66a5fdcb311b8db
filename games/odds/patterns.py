"""Two ways to write cards as one number, each keeping only what can matter to a hand's strength.

A *key* says how many cards there are of each value, and forgets their suits. A *mask* has a bit
for each value, and stands for the cards of one suit. Both add up: the key of a hand plus the key
of a board is the key of all seven cards.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Card, Suit, Value

Integers = NDArray[np.integer[Any]]

# There are zero to four cards of a value, so a key is written in base 5. It has two halves, each
# small enough to index a table: 2 to 8 in the low bits, and 9 to ace above them.
LOW_BITS = (5**7).bit_length()
VALUE_KEYS = np.array([5**i for i in range(7)] + [5**i << LOW_BITS for i in range(6)])
VALUE_BITS = 1 << np.arange(len(Value))


class Patterns(NamedTuple):
    counts: Integers
    """A row for each value and a column for each pattern: how many cards have that value."""
    keys: Integers


def key_of(cards: Iterable[Card]) -> int:
    return sum(int(VALUE_KEYS[card.value - Value.TWO]) for card in cards)


def mask_of(cards: Iterable[Card], suit: Suit) -> int:
    return sum(1 << (card.value - Value.TWO) for card in cards if card.suit is suit)


@cache
def value_patterns(size: int) -> Patterns:
    """Every way in which so many cards can fall on the thirteen values, by rising key."""
    counts = np.zeros((0, 1), np.int8)
    for _ in Value:
        room = size - counts.sum(axis=0, dtype=np.int8)
        added, pattern = np.nonzero(np.arange(len(Suit) + 1)[:, None] <= room)
        counts = np.vstack([counts.take(pattern, axis=1), added.astype(np.int8)])
    return _with_keys(counts.compress(counts.sum(axis=0, dtype=np.int8) == size, axis=1))


@cache
def suit_patterns() -> Patterns:
    """Every set of cards of one suit. A pattern's place is its mask."""
    masks = np.arange(1 << len(Value))
    return _with_keys((masks & VALUE_BITS[:, None] > 0).astype(np.int8))


def _with_keys(counts: Integers) -> Patterns:
    return Patterns(counts, np.einsum("v,vp->p", VALUE_KEYS, counts))

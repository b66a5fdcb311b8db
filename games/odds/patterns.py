"""Two ways to encode cards as one number, so that equivalent hands can be ranked as a group.

A *key* says how many cards there are of each value, and forgets their suits. A *mask* has a bit
for each value, and stands for the cards of one suit. Both add up: the key of a hand plus the key
of a board is the key of all seven cards.
"""

from collections.abc import Iterable
from functools import cache
from math import comb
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
ALL_MASKS = np.arange(1 << len(Value), dtype=np.int16)

# In an array a card is its `Card.index`: the suit is `card & 3`, and the value is `card >> 2`.
CARD_KEYS = VALUE_KEYS.repeat(len(Suit)).astype(np.int32)

_CHOOSE = np.array([[comb(n, k) for k in range(len(Suit) + 1)] for n in range(len(Suit) + 1)])


class Patterns(NamedTuple):
    counts: Integers
    """A row for each value and a column for each pattern: how many cards have that value."""
    keys: Integers


class Draws(NamedTuple):
    keys: Integers
    ways: Integers
    """How many different sets of cards each group stands for."""


def look_up(table: Integers, places: Integers) -> Integers:
    """`table[places]`, for indexes known to be in range: "clip" is NumPy's quickest way."""
    return table.take(places, mode="clip")


def indexes(cards: Iterable[Card]) -> Integers:
    return np.array([card.index for card in cards], np.int16)


def key_of(cards: Integers) -> Integers:
    """Adds up along the first axis, so an array of many hands gives many keys."""
    keys: Integers = look_up(CARD_KEYS, cards).sum(axis=0, dtype=np.int32)
    return keys


def mask_of(cards: Integers, suit: Integers | int) -> Integers:
    masks: Integers = ((cards & 3 == suit) << (cards >> 2)).sum(axis=0, dtype=np.int16)
    return masks


@cache
def value_patterns(size: int) -> Patterns:
    """Every way to spread `size` cards over the thirteen values, sorted by key."""
    counts = np.zeros((0, 1), np.int8)
    for _ in Value:
        room = size - counts.sum(axis=0, dtype=np.int8)
        added, pattern = np.nonzero(np.arange(len(Suit) + 1)[:, None] <= room)
        counts = np.vstack([counts.take(pattern, axis=1), added.astype(np.int8)])
    return _with_keys(counts.compress(counts.sum(axis=0, dtype=np.int8) == size, axis=1))


@cache
def suit_patterns() -> Patterns:
    """Every set of cards of one suit. A pattern's index is its mask."""
    return _with_keys((ALL_MASKS & VALUE_BITS[:, None] > 0).astype(np.int8))


def _with_keys(counts: Integers) -> Patterns:
    return Patterns(counts, np.einsum("v,vp->p", VALUE_KEYS, counts))


def draws_by_values(deck: Integers, size: int) -> Draws:
    """Every draw of `size` cards, grouped by its values."""
    left = np.bincount(deck >> 2, minlength=len(Value))
    counts, keys = value_patterns(size)
    ways = np.ones(len(keys), np.int64)
    for cards_left, cards_drawn in zip(left, counts, strict=True):
        ways *= _CHOOSE[cards_left].take(cards_drawn)
    possible = ways > 0
    return Draws(keys[possible], ways[possible])


def draws_by_suit(deck: Integers, size: int, suit: int, fewest: int) -> tuple[Integers, Draws]:
    """The draws with `fewest` or more cards of the suit, and each group's mask in that suit.

    Draws are in one group if they have the same cards of the suit, and the same other values.
    """
    in_deck, groups = ALL_MASKS[ALL_MASKS & ~mask_of(deck, suit) == 0], []
    for suited in range(fewest, size + 1):
        masks = in_deck[np.bitwise_count(in_deck) == suited]
        keys, ways = draws_by_values(deck[deck & 3 != suit], size - suited)
        all_keys = np.add.outer(suit_patterns().keys[masks], keys).ravel()
        groups.append((masks.repeat(len(keys)), all_keys, np.tile(ways, len(masks))))
    masks, keys, ways = map(np.concatenate, zip(*groups, strict=True))
    return masks, Draws(keys, ways)

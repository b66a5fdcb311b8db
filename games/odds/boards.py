"""Sorts the cards that may yet come into groups that rank alike, and counts each group."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

import numpy as np

from games.engine import Card, Suit, Value
from games.odds.patterns import Integers, mask_of, suit_patterns, value_patterns

_CHOOSE = np.array([[comb(n, k) for k in range(len(Suit) + 1)] for n in range(len(Suit) + 1)])


class Draws(NamedTuple):
    keys: Integers
    ways: Integers
    """How many different sets of cards each group stands for."""


def draws_by_values(deck: Sequence[Card], size: int) -> Draws:
    """Every draw of `size` cards, grouped by its values."""
    left = np.bincount([card.value - Value.TWO for card in deck], minlength=len(Value))
    counts, keys = value_patterns(size)
    ways = np.ones(len(keys), np.int64)
    for cards_left, cards_drawn in zip(left, counts, strict=True):
        ways *= _CHOOSE[cards_left].take(cards_drawn)
    possible = ways > 0
    return Draws(keys[possible], ways[possible])


def draws_by_suit(
    deck: Sequence[Card], size: int, suit: Suit, suited: int
) -> tuple[Integers, Draws]:
    """The draws with just `suited` cards of the suit, grouped by those and the others' values.

    Gives each group's mask in that suit as well.
    """
    all_keys = suit_patterns().keys
    masks = np.arange(len(all_keys))
    masks = masks[(np.bitwise_count(masks) == suited) & (masks & ~mask_of(deck, suit) == 0)]
    others = draws_by_values([card for card in deck if card.suit is not suit], size - suited)

    keys = np.add.outer(all_keys[masks], others.keys).ravel()
    return masks.repeat(len(others.keys)), Draws(keys, np.tile(others.ways, len(masks)))

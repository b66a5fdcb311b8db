"""Counts every board for every two starting hands."""

from collections import Counter
from itertools import combinations

import numpy as np

from games.bots.shark.arrays import Floats
from games.bots.shark.starting_hands import EXAMPLES
from games.engine import ALL_CARDS, Cards, Suit
from games.odds import equity
from games.odds.ranges import CLASSES, COMBOS

_HANDS = [tuple(ALL_CARDS[index] for index in combo) for combo in COMBOS]
_COMBOS_OF = list(CLASSES.values())


def count_matchups() -> Floats:
    table = np.full((len(CLASSES), len(CLASSES)), 0.5, np.float32)
    for first, second in combinations(range(len(CLASSES)), 2):
        table[first, second] = share = matchup(first, second)
        table[second, first] = 1 - share
    return table


def matchup(first: int, second: int) -> float:
    """Deals that differ only in the names of the suits have the same equity, so one is counted."""
    own = _HANDS[EXAMPLES[first]]
    others = [_HANDS[combo] for combo in _COMBOS_OF[second] if set(own).isdisjoint(_HANDS[combo])]
    shapes = [_shape(own, other) for other in others]
    examples = dict(zip(shapes, others, strict=True))
    won = sum(n * equity([own, examples[shape]])[0] for shape, n in Counter(shapes).items())
    return won / len(others)


def _shape(*hands: Cards) -> str:
    by_suit = ([[c.value for c in hand if c.suit == suit] for hand in hands] for suit in Suit)
    return repr(sorted(by_suit))

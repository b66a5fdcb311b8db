"""A range: how likely a player is to hold each of the 1,326 combinations of two cards."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.engine import ALL_CARDS, Card, CardError, Value, format_cards
from games.odds.patterns import Integers, indexes

Floats = NDArray[np.float64]

COMBOS: Integers = np.array(list(combinations(range(len(ALL_CARDS)), 2)), np.int16)
"""A row for each combination: the `Card.index` of its lower card, and of its higher."""
_PLACES = np.full((len(ALL_CARDS), len(ALL_CARDS)), -1)
_PLACES[*COMBOS.T] = _PLACES[*COMBOS.T[::-1]] = np.arange(len(COMBOS))
COMBOS_WITH: Integers = _PLACES[_PLACES >= 0].reshape(len(ALL_CARDS), -1)
"""A row for each card: the 51 combinations that hold it."""


def class_name(first: Value, second: Value, suited: bool) -> str:
    """The name of a starting hand, whatever its suits: `QQ`, `AKs` or `AKo`."""
    letters = max(first, second).letter + min(first, second).letter
    return letters if first == second else letters + ("s" if suited else "o")


GRID = [
    [class_name(row, column, suited=row > column) for column in reversed(Value)]
    for row in reversed(Value)
]
"""The usual chart of the 169 starting hands: aces first, and suited hands above the pairs."""
_NAMES = np.array(
    [class_name(a.value, b.value, a.suit == b.suit) for a, b in combinations(ALL_CARDS, 2)]
)
CLASSES: dict[str, Integers] = {
    name: np.flatnonzero(name == _NAMES) for row in GRID for name in row
}
"""The combinations of each starting hand."""


def combo_index(cards: Sequence[Card]) -> int:
    """The row of `COMBOS` that has these two cards, in either order."""
    if len(cards) != 2 or cards[0] == cards[1]:
        raise CardError(f"a combination is two different cards, not {format_cards(cards)!r}")
    return int(_PLACES[cards[0].index, cards[1].index])


class Range:
    """A weight for each row of `COMBOS`. Only their ratios matter. A range never changes."""

    __slots__ = ("weights",)

    def __init__(self, weights: ArrayLike) -> None:
        self.weights: Floats = np.array(weights, np.float64)
        self.weights.flags.writeable = False
        is_valid = np.isfinite(self.weights) & (self.weights >= 0)
        if is_valid.shape != (len(COMBOS),) or not is_valid.all():
            raise CardError(f"a range takes {len(COMBOS):,} weights, each of 0 or more")

    @classmethod
    def of(cls, *hands: Sequence[Card]) -> Self:
        """Just these hands, equally likely."""
        weights = np.zeros(len(COMBOS))
        weights[[combo_index(hand) for hand in hands]] = 1
        return cls(weights)

    def without(self, cards: Iterable[Card]) -> Self:
        """Card removal: nobody holds a card that is known to be elsewhere."""
        weights = self.weights.copy()
        weights[COMBOS_WITH[indexes(cards)]] = 0
        return type(self)(weights)

    def __len__(self) -> int:
        """How many combinations have any weight."""
        return int(np.count_nonzero(self.weights))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and np.array_equal(self.weights, other.weights)

    def __hash__(self) -> int:
        return hash(self.weights.tobytes())

    def __repr__(self) -> str:
        return f"<Range of {len(self)} combinations>"


ANY_TWO = Range(np.ones(len(COMBOS)))

"""The cards of one game, in the order in which they are dealt."""

from collections.abc import Iterable
from copy import copy
from random import Random, SystemRandom
from typing import Self

from games.engine.cards.card import ALL_CARDS, Card, Cards, require_distinct
from games.engine.errors import CardError


class Deck:
    """Remembers its whole order, so that a game can be dealt again card for card."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self.order: Cards = tuple(cards)
        require_distinct(self.order)
        self._dealt = 0

    @classmethod
    def shuffled(cls, random: Random | None = None, cards: Cards = ALL_CARDS) -> Self:
        """Shuffle with the operating system's randomness, unless `random` is given."""
        order = list(cards)
        (random or SystemRandom()).shuffle(order)
        return cls(order)

    def again(self) -> Self:
        """The same cards, none of them dealt."""
        deck = copy(self)
        deck._dealt = 0
        return deck

    def __len__(self) -> int:
        return len(self.order) - self._dealt

    def deal(self, count: int) -> Cards:
        if self._dealt + count > len(self.order):
            raise CardError(f"the deck cannot deal {count} cards: it has {len(self)} left")
        self._dealt += count
        return self.order[self._dealt - count : self._dealt]

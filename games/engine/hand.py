"""A ranked hand, which compares with others as it would at a showdown."""

from collections.abc import Iterable
from functools import total_ordering

from games.engine.cards import Card, Cards
from games.engine.ranking import Rank, find_best_five
from games.engine.strength import rank_of, strength


@total_ordering
class Hand:
    """Five to seven cards, worth their best five. A better hand is greater."""

    __slots__ = ("cards", "strength")

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards: Cards = tuple(cards)
        self.strength = strength(self.cards)

    @property
    def rank(self) -> int:
        """From 0, a royal flush, to 9, a high card."""
        return rank_of(self.strength)

    @property
    def name(self) -> str:
        """Such as "two pair"."""
        return Rank(self.rank).label

    @property
    def best_five(self) -> Cards:
        return find_best_five(self.cards)[1]

    @property
    def description(self) -> str:
        """Such as "two pair, nines and fours"."""
        rank, five = find_best_five(self.cards)
        first, fourth = five[0].value, five[3].value
        match rank:
            case Rank.ROYAL_FLUSH:
                return rank.label
            case Rank.STRAIGHT_FLUSH | Rank.FLUSH | Rank.STRAIGHT:
                return f"{rank.label}, {first.singular} high"
            case Rank.FULL_HOUSE:
                return f"{rank.label}, {first.plural} over {fourth.plural}"
            case Rank.TWO_PAIR:
                return f"{rank.label}, {first.plural} and {fourth.plural}"
            case Rank.HIGH_CARD:
                return f"{rank.label}, {first.singular}"
            case _:
                return f"{rank.label}, {first.plural}"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return self.strength == other.strength

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return self.strength < other.strength

    def __hash__(self) -> int:
        return hash(self.strength)

    def __repr__(self) -> str:
        return f"<Hand: {self.description}>"


evaluate = Hand
"""Ranks five to seven cards. An alias, since a function around it would slow every ranking."""

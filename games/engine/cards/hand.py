"""A ranked hand, which compares with others as it would at a showdown."""

from collections.abc import Iterable
from functools import total_ordering
from typing import ClassVar

from games.engine.cards.card import Card, Cards, require_distinct
from games.engine.cards.ranking import Rank, find_best_five
from games.engine.errors import CardError


@total_ordering
class Hand:
    """Five to seven cards, worth their best five. A better hand is greater."""

    __slots__ = ("_best_five", "cards", "strength")

    worst_to_best: ClassVar[tuple[Rank, ...]] = tuple(reversed(Rank))
    low_ace: ClassVar[int] = 1  # A-2-3-4-5 is the lowest straight

    def __init__(self, cards: Iterable[Card]) -> None:
        self.cards: Cards = tuple(cards)
        if not 5 <= len(self.cards) <= 7:
            raise CardError(f"ranking takes five to seven cards, not {len(self.cards)}")
        require_distinct(self.cards)

        # Six digits in base 16: the rank's place from the bottom, then the best five values.
        rank, self._best_five = find_best_five(self.cards, self.low_ace)
        self.strength = self.worst_to_best.index(rank)
        for card in self._best_five:
            self.strength = 16 * self.strength + card.value

    @property
    def rank(self) -> int:
        """From 0, a royal flush, to 9, a high card."""
        return int(self.worst_to_best[self.strength // 16**5])

    @property
    def name(self) -> str:
        """Such as "two pair"."""
        return Rank(self.rank).label

    @property
    def best_five(self) -> Cards:
        """In the order in which they break ties."""
        return self._best_five

    @property
    def description(self) -> str:
        """Such as "two pair, nines and fours"."""
        rank, five = Rank(self.rank), self.best_five
        first = five[0].value
        match rank:
            case Rank.ROYAL_FLUSH:
                return rank.label
            case Rank.STRAIGHT_FLUSH | Rank.FLUSH | Rank.STRAIGHT:
                return f"{rank.label}, {first.singular} high"
            case Rank.FULL_HOUSE:
                return f"{rank.label}, {first.plural} over {five[3].value.plural}"
            case Rank.TWO_PAIR:
                return f"{rank.label}, {first.plural} and {five[3].value.plural}"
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


class StartingHand(Hand):
    """Fewer than five cards, as before the flop. They can make no straight and no flush."""

    __slots__ = ()

    def __init__(self, cards: Cards) -> None:
        self.cards = cards
        values = [card.value for card in cards]
        self._best_five = tuple(
            sorted(cards, key=lambda card: (values.count(card.value), card.value), reverse=True)
        )
        rank = _RANK_BY_MATCHES[sum(map(values.count, values)) - len(values)]
        self.strength = self.worst_to_best.index(rank) * 16**5
        for place, card in enumerate(self._best_five):
            self.strength += card.value * 16 ** (4 - place)


# Each card counts the others of its value: a pair makes 2, and four of a kind makes 4 times 3.
_RANK_BY_MATCHES = {
    0: Rank.HIGH_CARD,
    2: Rank.ONE_PAIR,
    4: Rank.TWO_PAIR,
    6: Rank.THREE_OF_A_KIND,
    12: Rank.FOUR_OF_A_KIND,
}

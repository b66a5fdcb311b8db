"""A playing card is a value and a suit."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum

from games.engine.cards.counters import counters_of
from games.engine.errors import CardError


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return "cdhs"[self]


class Value(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14

    @property
    def letter(self) -> str:
        return "23456789TJQKA"[self - Value.TWO]

    @property
    def singular(self) -> str:
        return self.name.lower()

    @property
    def plural(self) -> str:
        return "sixes" if self is Value.SIX else f"{self.singular}s"


@dataclass(frozen=True, slots=True)
class Card:
    value: Value
    suit: Suit
    index: int = field(init=False, compare=False)
    """The card's place in a new deck: 0 for the two of clubs, 51 for the ace of spades."""
    counters: int = field(init=False, compare=False)
    """Lets a hand be ranked quickly. See `counters.py`."""
    notation: str = field(init=False, compare=False)
    """Standard notation: `Ts`, `Ah`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "index", 4 * (self.value - Value.TWO) + self.suit)
        object.__setattr__(self, "counters", counters_of(self.index))
        object.__setattr__(self, "notation", self.value.letter + self.suit.letter)

    def __str__(self) -> str:
        return self.notation

    def __repr__(self) -> str:
        return str(self)

    @property
    def classic(self) -> str:
        """Classic notation: `S10`, `H1`."""
        number = 1 if self.value is Value.ACE else int(self.value)
        return f"{self.suit.letter.upper()}{number}"

    @property
    def name(self) -> str:
        return f"{self.value.singular} of {self.suit.name.lower()}"


Cards = tuple[Card, ...]

ALL_CARDS: Cards = tuple(Card(value, suit) for value in Value for suit in Suit)


def require_distinct(cards: Iterable[Card]) -> None:
    seen = [False] * len(ALL_CARDS)
    for card in cards:
        if seen[card.index]:
            raise CardError(f"the {card.name} ({card}, {card.classic}) appears twice")
        seen[card.index] = True

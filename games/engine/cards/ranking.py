"""Finds the best five cards among five, six or seven, the way a person does.

Sort the cards, look for a flush, a straight and cards of equal value, and take the best thing
that is there. No subsets are tried.
"""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import groupby
from operator import attrgetter

from games.engine.cards.card import Card, Cards, Suit, Value

_value_of = attrgetter("value")


class Rank(IntEnum):
    """The kinds of hand. A lower number is better."""

    ROYAL_FLUSH = 0
    STRAIGHT_FLUSH = 1
    FOUR_OF_A_KIND = 2
    FULL_HOUSE = 3
    FLUSH = 4
    STRAIGHT = 5
    THREE_OF_A_KIND = 6
    TWO_PAIR = 7
    ONE_PAIR = 8
    HIGH_CARD = 9

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


def find_best_five(cards: Iterable[Card], low_ace: int = 1) -> tuple[Rank, Cards]:
    """The rank, and the five cards that make it in the order in which they break ties.

    `low_ace` is the value that an ace takes at the bottom of a straight.
    """
    high_to_low = tuple(sorted(cards, key=_value_of, reverse=True))

    # Five cards of a suit leave too few for four of a kind or a full house, and so do five
    # values in a row. So flushes and straights can be settled first.
    if flush := _flush(high_to_low):
        if straight := _straight(flush, low_ace):
            is_royal = straight[0].value is Value.ACE
            return Rank.ROYAL_FLUSH if is_royal else Rank.STRAIGHT_FLUSH, straight
        return Rank.FLUSH, flush[:5]
    if straight := _straight(high_to_low, low_ace):
        return Rank.STRAIGHT, straight

    rank, made = _equal_values(high_to_low)
    return rank, _with_kickers(made, high_to_low)


def promising_fives(cards: Iterable[Card], low_ace: int = 1) -> Iterator[Cards]:
    """Among more than seven cards, good hands no longer rule each other out. The best is here."""
    high_to_low = tuple(sorted(cards, key=_value_of, reverse=True))
    yield _with_kickers(_equal_values(high_to_low)[1], high_to_low)
    for suit in (None, *Suit):
        some = tuple(card for card in high_to_low if suit in (None, card.suit))
        if len(some) >= 5:
            yield some[:5]
            yield _straight(some, low_ace) or some[:5]


def _with_kickers(made: Cards, high_to_low: Cards) -> Cards:
    used = {card.index for card in made}
    kickers = tuple(card for card in high_to_low if card.index not in used)
    return (made + kickers)[:5]


def _flush(cards: Cards) -> Cards:
    """Every card of the suit that has five or more, or nothing."""
    suits = [card.suit for card in cards]
    for suit in suits:
        if suits.count(suit) >= 5:
            return tuple(card for card in cards if card.suit is suit)
    return ()


def _straight(cards: Cards, low_ace: int) -> Cards:
    """The highest five values in a row, or nothing."""
    by_value: dict[int, Card] = {card.value: card for card in cards}
    if Value.ACE in by_value:
        by_value[low_ace] = by_value[Value.ACE]
    for top in by_value:
        run = range(top, top - 5, -1)
        if top - 4 in by_value and all(value in by_value for value in run):
            return tuple(by_value[value] for value in run)
    return ()


def _equal_values(cards: Cards) -> tuple[Rank, Cards]:
    """The best that pairs, threes and fours can make, without kickers."""
    groups = [tuple(group) for _, group in groupby(cards, _value_of)]
    first = max(groups, key=len)
    second = next((group for group in groups if len(group) > 1 and group is not first), ())
    match len(first), len(second):
        case 4, _:
            return Rank.FOUR_OF_A_KIND, first
        case 3, 2 | 3:
            return Rank.FULL_HOUSE, first + second
        case 3, _:
            return Rank.THREE_OF_A_KIND, first
        case 2, 2:
            return Rank.TWO_PAIR, first + second
        case 2, _:
            return Rank.ONE_PAIR, first
        case _:
            return Rank.HIGH_CARD, first

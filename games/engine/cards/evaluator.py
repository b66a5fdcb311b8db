"""`evaluate(cards)` is `Hand(cards)`, found faster. It is tuned code, as is `counters.py`.

It remembers strengths, which works because the 133,784,560 seven-card hands have few patterns:
without a flush only the values count, and with one only the cards of its suit do. That bounds
its memory at under 100,000 entries.
"""

from collections.abc import Iterable

from games.engine.cards.card import Card, Cards
from games.engine.cards.counters import (
    CARD_BITS_BY_FLUSH_BIT,
    CARDS_START,
    FLUSH_BITS,
    VALUES_AND_FLUSH_BITS,
)
from games.engine.cards.hand import Hand
from games.engine.cards.ranking import find_best_five

_strength_by_pattern: dict[int, int] = {}
_blank = object.__new__


class _EvaluatedHand(Hand):
    """Most hands are only compared, so this one finds its best five when first asked for them."""

    __slots__ = ()

    @property
    def best_five(self) -> Cards:
        try:
            return self._best_five
        except AttributeError:
            _, self._best_five = find_best_five(self.cards)
            return self._best_five


def evaluate(cards: Iterable[Card]) -> Hand:
    """Ranks five to seven cards."""
    cards = tuple(cards)
    count = len(cards)
    if count == 7:  # the common cases are spelled out because a loop is slower
        a, b, c, d, e, f, g = cards
        total = (
            a.counters + b.counters + c.counters + d.counters + e.counters + f.counters + g.counters
        )
    elif count == 5:  # Omaha ranks sixty of these for each player
        a, b, c, d, e = cards
        total = a.counters + b.counters + c.counters + d.counters + e.counters
    elif count == 6:
        total = sum([card.counters for card in cards])
    else:
        return Hand(cards)  # which refuses them
    if (total >> CARDS_START).bit_count() != count:
        return Hand(cards)  # likewise: a doubled card's bit has carried over

    hand = _blank(_EvaluatedHand)
    hand.cards = cards
    try:
        hand.strength = _strength_by_pattern[total & VALUES_AND_FLUSH_BITS]
    except KeyError:
        hand.strength = _strength_of_flush_or_new_pattern(cards, total)
    return hand


def _strength_of_flush_or_new_pattern(cards: Cards, total: int) -> int:
    flush = total & FLUSH_BITS
    pattern = total & (CARD_BITS_BY_FLUSH_BIT[flush] if flush else VALUES_AND_FLUSH_BITS)
    if pattern not in _strength_by_pattern:
        is_plain = not flush and len(cards) > 5
        strength = _best_without_one(cards, total) if is_plain else Hand(cards).strength
        _strength_by_pattern[pattern] = strength
    return _strength_by_pattern[pattern]


def _best_without_one(cards: Cards, total: int) -> int:
    """Smaller hands have fewer patterns, so theirs are soon known."""
    strengths = []
    for place, card in enumerate(cards):
        rest = total - card.counters
        strengths.append(
            _strength_by_pattern.get(rest & VALUES_AND_FLUSH_BITS)
            or _strength_of_flush_or_new_pattern(cards[:place] + cards[place + 1 :], rest)
        )
    return max(strengths)

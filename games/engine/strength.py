"""A hand's strength as one number, found quickly. With `tally.py`, the engine's only tuned code.

`plain_strength` is the definition. `strength` remembers its answers, which works because the
133,784,560 seven-card hands have few patterns: without a flush only the values count, and with
one only the cards of its suit do. That bounds its memory at under 100,000 entries.
"""

from games.engine.cards import Cards, require_distinct
from games.engine.errors import CardError
from games.engine.ranking import Rank, find_best_five
from games.engine.tally import (
    CARD_BITS_BY_FLUSH_BIT,
    CARDS_START,
    FLUSH_BITS,
    NO_CARDS,
    VALUE_COUNTERS,
)

_strength_by_pattern: dict[int, int] = {}


def plain_strength(cards: Cards) -> int:
    """Six digits in base 16: the rank turned upside down, then the best five values."""
    rank, best_five = find_best_five(cards)
    number = Rank.HIGH_CARD - rank
    for card in best_five:
        number = 16 * number + card.value
    return number


def rank_of(strength: int) -> int:
    return Rank.HIGH_CARD - strength // 16**5


def strength(cards: Cards) -> int:
    """Greater is better, and equal hands have equal strength."""
    count = len(cards)
    if count == 7:  # the common case, spelled out because a loop is slower
        a, b, c, d, e, f, g = cards
        tally = NO_CARDS + a.tally + b.tally + c.tally + d.tally + e.tally + f.tally + g.tally
    elif count in (5, 6):
        tally = sum([card.tally for card in cards], NO_CARDS)
    else:
        raise CardError(f"ranking takes five to seven cards, not {count}")
    if (tally >> CARDS_START).bit_count() != count:  # a doubled card's bit has carried over
        require_distinct(cards)

    flush = tally & FLUSH_BITS
    pattern = tally & (CARD_BITS_BY_FLUSH_BIT[flush] if flush else VALUE_COUNTERS)
    try:
        return _strength_by_pattern[pattern]
    except KeyError:
        found = _strength_by_pattern[pattern] = plain_strength(cards)
        return found

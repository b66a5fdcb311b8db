"""How PokerStars' text writes the names of players and of hands."""

import re
from functools import lru_cache
from urllib.parse import quote

from games.engine import HandRecord, Rank, Value

_PUNCTUATION = re.compile(r"[:()\[\]*#]|%(?=[0-9A-Fa-f]{2})")
_PHRASES = re.compile(
    r"\b(PokerStars|Seat|Dealt to|Uncalled bet|Total pot|in chips"
    r"|collected|showed|mucked|folded|said,)|\d-max"
)


@lru_cache(maxsize=1024)
def safe_name(name: str) -> str:
    """The format has no quoting, so whatever a parser could take for syntax is percent-encoded.

    A name comes out the same in every game, and no two names come out alike.
    """
    name = _PUNCTUATION.sub(lambda match: quote(match[0]), name)
    name = "".join(char if char.isprintable() else quote(char) for char in name)
    return name.replace(" ", "%20") if _PHRASES.search(name) else name


def hand_name(hand: HandRecord) -> str:
    values = [card.value for card in hand.best_five]
    high, highs = _singular(values[0]), _plural(values[0])
    match Rank(hand.rank):
        case Rank.ROYAL_FLUSH:
            return "a Royal Flush"
        case Rank.STRAIGHT_FLUSH:
            return f"a straight flush, {_singular(values[4])} to {high}"
        case Rank.FULL_HOUSE:
            return f"a full house, {highs} full of {_plural(values[3])}"
        case Rank.FLUSH:
            return f"a flush, {high} high"
        case Rank.STRAIGHT:
            return f"a straight, {_singular(values[4])} to {high}"
        case Rank.TWO_PAIR:
            return f"two pair, {highs} and {_plural(values[3])}"
        case Rank.ONE_PAIR:
            return f"a pair of {highs}"
        case Rank.HIGH_CARD:
            return f"high card {high}"
        case of_a_kind:
            return f"{of_a_kind.label}, {highs}"


def _singular(value: Value) -> str:
    return "Deuce" if value is Value.TWO else value.singular.title()


def _plural(value: Value) -> str:
    return "Deuces" if value is Value.TWO else value.plural.title()

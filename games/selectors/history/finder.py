"""The ways to filter and sort a player's own hands."""

from contextlib import suppress
from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import Case, F, Q, When
from django.db.models.lookups import GreaterThan

from games.engine import CardError, parse_cards
from games.review.positions import Position

if TYPE_CHECKING:
    from games.odds import Range


class Choice(NamedTuple):
    label: str
    clause: Any


_BY_POSITION = Case(*(When(position=each, then=n) for n, each in enumerate(Position)), default=99)

FILTERS = {
    "result": {
        "won": Choice("Won", Q(net_in_blinds__gt=0)),
        "lost": Choice("Lost", Q(net_in_blinds__lt=0)),
        "even": Choice("Broke even", Q(net_in_blinds=0)),
    },
    "position": {each.value: Choice(each.label, Q(position=each)) for each in Position},
    "showdown": {
        "yes": Choice("Went to it", Q(at_showdown=True)),
        "no": Choice("Did not", Q(at_showdown=False)),
    },
    "mistake": {
        "yes": Choice("With one", Q(cost_in_blinds__isnull=False)),
        "no": Choice("Without", Q(cost_in_blinds=None, is_judged=True)),
    },
}
SORTS = {
    "newest": Choice("Newest", "-played_at"),
    "oldest": Choice("Oldest", "played_at"),
    "win": Choice("Biggest win", F("net_in_blinds").desc(nulls_last=True)),
    "loss": Choice("Biggest loss", F("net_in_blinds").asc(nulls_last=True)),
    "pot": Choice("Biggest pot", "-pot_in_blinds"),
    "mistake": Choice("Costliest mistake", F("cost_in_blinds").desc(nulls_last=True)),
    "cards": Choice("Highest cards", "-card_values"),
    "position": Choice("Position", _BY_POSITION),
    "showdown": Choice("Showdowns first", "-at_showdown"),
}


def order_of(sort: str) -> list[Any]:
    """An import's hands may all have one time, and then the later row is the later hand."""
    return [SORTS[sort].clause, *(["pk"] if sort == "oldest" else ["-played_at", "-pk"])]


def holding(text: str) -> Q:
    """The text is a range, or cards that a hand must all have. Raises `RangeError` otherwise."""
    from games.odds import RangeError, parse_range  # NumPy is slow to load

    try:
        return _in_range(parse_range(text))
    except RangeError:
        with suppress(CardError):
            if cards := parse_cards(text):
                return Q(*(_has_any(1 << card.index) for card in cards))
        raise


def _in_range(hands: "Range") -> Q:
    """Finds the hands of which any two cards are in the range, so that Omaha's are found too."""
    from games.odds import COMBOS  # NumPy is slow to load

    partners: dict[int, int] = {}
    for card, partner in COMBOS[hands.weights > 0].tolist():
        partners[card] = partners.get(card, 0) | 1 << partner
    clauses = (_has_any(1 << card) & _has_any(bits) for card, bits in partners.items())
    return reduce(or_, clauses, Q(pk__in=[]))


def _has_any(card_bits: int) -> Q:
    return Q(GreaterThan(F("card_bits").bitand(card_bits), 0))

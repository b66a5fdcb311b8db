"""Finds rows by who played, however many games are stored."""

from typing import Any

from django.db.models import (
    Exists,
    ExpressionWrapper,
    F,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Value,
)
from django.db.models.functions import Lower

from games.limits import SHORT_ID_LENGTH
from games.models import Hand, Seat

FEW = 1000


def narrow(rows: QuerySet[Any], *, ids: list[QuerySet[Any, Any]], test: Q) -> QuerySet[Any]:
    """Filters by one condition, given in two forms: the ids that meet it, and a test of a row.

    A few matches are fetched fastest by id. Many are found fastest by testing rows in order until
    a page is full. SQLite's planner cannot tell the two cases apart, so this counts the ids.
    """
    found = [pk for each in ids for pk in each.order_by()[: FEW + 1]]
    return rows.filter(Q(pk__in=found) if len(found) <= FEW else test)


def seats_named(term: str) -> QuerySet[Seat]:
    """The term is not split into words, or "Player 2" would find every player at table 2.

    A full name finds only that name, so that "Player 1" does not bring "Player 12" along.
    """
    exact = Seat.objects.filter(name__caseless_exact=term)
    if term.isascii():  # the index has names in lower case, but SQLite lowers only A to Z
        exact = Seat.objects.alias(lower=Lower("name")).filter(lower=Lower(Value(term)))
    return exact if exact.exists() else Seat.objects.filter(name__caseless_contains=term)


def has_id(term: str) -> Q:
    """Matches a table's whole id, or the short form that the server's log prints."""
    start = term.lower().removesuffix("[hidden]")
    return Q(pk__startswith=start) if len(start) >= SHORT_ID_LENGTH else Q(pk=term)


def hands_of(seats: QuerySet[Seat]) -> QuerySet[Hand]:
    # With a join in place of this subquery, SQLite would scan every hand.
    return Hand.objects.filter(seat__in=seats)


def games_of(seats: QuerySet[Seat]) -> QuerySet[Any, Any]:
    return hands_of(seats).values_list("game", flat=True)


def that_acted(hands: QuerySet[Hand], round_number: F) -> QuerySet[Hand]:
    bit = F("acted_in").bitrightshift(round_number).bitand(1)
    return hands.alias(bit=ExpressionWrapper(bit, IntegerField())).filter(bit=1)


def has_one_of(seats: QuerySet[Seat], parts: QuerySet[Any], seat: str = "seat") -> Q:
    """Whether any of a row's parts, such as a game's hands, belongs to one of the seats."""
    return Q(Exists(parts.filter(Exists(seats.filter(pk=OuterRef(seat))))))


def clean_term(typed: str) -> str:
    is_quoted = len(typed) > 2 and typed[0] == typed[-1] == '"'
    return typed[1:-1] if is_quoted else typed

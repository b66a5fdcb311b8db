"""A club's leaderboard, chart, records and debts.

They take every night to work out, so each server keeps them until the club's books change.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet

from games.engine import CENT, TOURNAMENT_CHIPS, Amount
from games.formats.names import name_key
from games.models import Club, Highlight, Night, NightResult, Season
from games.review.charts import MOST_LABELS, Chart, Series, colour_of
from games.review.settle_up import payments
from games.selectors.players.money_charts import chart_of
from games.selectors.reading import read_snapshot
from games.services.clubs.debts import balances

MOST_POINTS = 50
REMEMBERED = 128


class Person(NamedTuple):
    """A member, or a name in imported files that is no member's."""

    name: str
    member_id: int | None = None


@dataclass
class Standing:
    person: Person
    nights: set[int] = field(default_factory=set)
    """Here and in `running_total`, by their numbers within the period."""
    cash_nights: set[int] = field(default_factory=set)
    cash_cents: int = 0
    tournaments: int = 0
    wins: int = 0
    points: int = 0
    tournament_cents: int = 0
    foreign_cents: Counter[str] = field(default_factory=Counter)
    running_total: dict[int, int] = field(default_factory=dict)

    @property
    def net_cents(self) -> int:
        return self.cash_cents + self.tournament_cents

    @property
    def other_currencies(self) -> dict[str, Amount]:
        return {name: CENT.dollars(cents) for name, cents in sorted(self.foreign_cents.items())}

    def add(self, night: int, cents: int, currency: str, place: int | None, points: int) -> None:
        self.nights.add(night)
        if place:
            self.tournaments += 1
            self.wins += place == 1
            self.points += points
            self.tournament_cents += cents
        elif currency != TOURNAMENT_CHIPS:
            self.cash_nights.add(night)
            if currency:
                self.foreign_cents[currency] += cents
            else:
                self.cash_cents += cents
        self.running_total[night] = self.net_cents


class Record(NamedTuple):
    title: str
    name: str
    text: str
    played_at: datetime
    url: str


class Debt(NamedTuple):
    payer: Person
    payee: Person
    cents: int


@dataclass(frozen=True)
class Leaderboard:
    standings: list[Standing]
    """By net, best first."""
    chart: Chart | None
    records: list[Record]


class People:
    """Says whose a result is."""

    def __init__(self, club_id: str) -> None:
        club = Club(pk=club_id)
        self.members = {pk: Person(name, pk) for pk, name in club.members.values_list("pk", "name")}
        self._aliases: dict[int, Person] = {}
        outsiders: dict[str, Person] = {}  # somebody gets a new id from each browser they used
        for pk, name, member in club.aliases.order_by("pk").values_list("pk", "name", "member"):
            outsider = outsiders.setdefault(name_key(name), Person(name))
            self._aliases[pk] = self.members.get(member, outsider)

    def of(self, member_id: int | None, alias_id: int | None) -> Person:
        return self.members[member_id] if member_id else self._aliases[alias_id or 0]


class Books(NamedTuple):
    """Names a state of a club's books. A night that is deleted changes the count."""

    club_id: str
    version: int
    n_nights: int
    last_night: int | None


def books_of(club_id: str) -> Books:
    counted = Club.objects.filter(pk=club_id).annotate(n=Count("nights"), last=Max("nights"))
    return Books(*counted.values_list("pk", "version", "n", "last").get())


@lru_cache(REMEMBERED)
def leaderboard(books: Books, season: Season | None = None) -> Leaderboard:
    """The answer is shared between requests, so the caller must not change it."""
    nights = _nights_in(books.club_id, season)
    results = NightResult.objects.filter(night__in=nights)
    columns = ("night", "member", "alias", "net_cents", "currency", "place", "points")
    with read_snapshot():
        people, numbers = People(books.club_id), dict[int, int]()
        standings: dict[Person, Standing] = {}
        in_order = results.order_by("night__played_at", "night").values_list(*columns)
        for night, member, alias, *outcome in in_order:
            if (person := people.of(member, alias)) not in standings:
                standings[person] = Standing(person)
            standings[person].add(numbers.setdefault(night, len(numbers) + 1), *outcome)
        records = _records(nights, people)
    ranked = sorted(standings.values(), key=lambda each: (-each.net_cents, each.person.name))
    return Leaderboard(ranked, _chart(ranked, len(numbers)), records)


@lru_cache(REMEMBERED)
def debts(books: Books) -> list[Debt]:
    """The fewest payments that settle all the club's nights."""
    with read_snapshot():
        members, owed = People(books.club_id).members, balances(books.club_id)
    return [
        Debt(members[int(each.payer)], members[int(each.payee)], each.amount)
        for each in payments((str(member), cents) for member, cents in sorted(owed.items()))
    ]


def regulars(standings: Iterable[Standing], most: int) -> list[Standing]:
    """Members come first, and then whoever has played most."""
    return sorted(standings, key=lambda each: (not each.person.member_id, -len(each.nights)))[:most]


def _nights_in(club_id: str, season: Season | None) -> QuerySet[Night]:
    nights = Night.objects.filter(club=club_id)
    if season is None:
        return nights
    following = Season.objects.filter(club=club_id, starts_at__gt=season.starts_at).last()
    nights = nights.filter(played_at__gte=season.starts_at)
    return nights.filter(played_at__lt=following.starts_at) if following else nights


def _chart(standings: list[Standing], n_nights: int) -> Chart | None:
    """Every member has a line. A long one is drawn through evenly spaced nights."""
    n_members = sum(bool(each.person.member_id) for each in standings)
    steps = min(n_nights, MOST_POINTS)
    drawn = [0, *(step * n_nights // steps for step in range(1, steps + 1))]
    # A name that has only played for a tournament's chips would be one more flat line.
    counted = [each for each in standings if each.person.member_id or each.cash_nights]
    series = []
    for colour, each in enumerate(regulars(counted, max(n_members, MOST_LABELS))):
        played, totals = list(each.running_total), [0, *each.running_total.values()]
        points = [(night, totals[bisect(played, night)] / 100) for night in drawn]
        series.append(Series(each.person.name, colour_of(colour), points))
    return chart_of(series)


def _records(nights: QuerySet[Night], people: People) -> list[Record]:
    """The earlier of two equal feats keeps the record."""

    def record(title: str, result: NightResult, text: str, url: str) -> Record:
        name = people.of(result.member_id, result.alias_id).name
        return Record(title, name, text, result.night.played_at, url)

    highlights = Highlight.objects.filter(result__night__in=nights)
    best_last = highlights.order_by("score", "-result__night__played_at").values_list("kind", "pk")
    holders = Highlight.objects.filter(pk__in=dict(best_last).values())
    by_kind = {each.kind: each for each in holders.select_related("result__night", "game")}
    records = [
        record(kind.label, best.result, best.text, best.game.get_absolute_url())
        for kind in Highlight.Kind
        if (best := by_kind.get(kind))
    ]
    in_dollars = NightResult.objects.filter(night__in=nights, currency="")
    if won := in_dollars.filter(net_cents__gt=0).order_by("-net_cents", "pk").first():
        text = f"+{CENT.text(won.net_cents)}"
        records.append(record("Best night", won, text, won.night.get_absolute_url()))
    if lost := in_dollars.filter(net_cents__lt=0).order_by("net_cents", "pk").first():
        text = f"\N{MINUS SIGN}{CENT.text(-lost.net_cents)}"
        records.append(record("Worst night", lost, text, lost.night.get_absolute_url()))
    return records

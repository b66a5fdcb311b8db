"""What a club has on, its past nights, and a guest's clubs."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet

from games.engine import CENT, Amount
from games.models import Club, Member, Night, NightResult, Player, Table
from games.selectors.tables import lobby as tables
from games.selectors.tournaments import lobby as tournaments

MOST_LISTED = 12

Listing = tables.Listing | tournaments.Listing


def memberships_of(guest: Player) -> QuerySet[Member]:
    return Member.objects.active().filter(player=guest).select_related("club").order_by("-pk")


def unfinished_games(club: Club) -> tuple[list[Listing], list[Listing]]:
    """Those that are running, and those that have yet to start."""
    at_tables = club.tables.filter(finished_at=None, tournament=None).prefetch_related("seats")
    fields = club.tournaments.filter(finished_at=None).order_by("starts_at", "-created_at")
    listings: list[Listing] = [
        *map(tables.listing, at_tables.order_by("-created_at")[:MOST_LISTED]),
        *map(tournaments.Listing, fields[:MOST_LISTED]),
    ]
    waiting = [each for each in listings if each.table.status == Table.Status.WAITING]
    return [each for each in listings if each not in waiting], waiting


def past_nights(club: Club) -> QuerySet[Night]:
    """Leaves out the tables at which nobody sat down."""
    return club.nights.filter(n_players__gt=0).order_by("-played_at", "-pk")


class Line(NamedTuple):
    name: str
    net: Amount
    result: NightResult


@dataclass(frozen=True)
class NightSheet:
    night: Night
    lines: list[Line]
    """Best first."""


def night_sheet(night: Night, most: int | None = None) -> NightSheet:
    results = night.results.select_related("member", "alias__member")
    best_first = results.order_by("currency", "place", "-net_cents", "pk")[:most]
    return NightSheet(
        night, [Line(_name_of(each), CENT.dollars(each.net_cents), each) for each in best_first]
    )


def _name_of(result: NightResult) -> str:
    return str(result.alias.member or result.alias) if result.alias else str(result.member)

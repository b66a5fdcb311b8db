"""The tables that the lobby lists. A link-only table is listed only to its host and players."""

from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from games.models import Player, Seat, Table
from games.selectors.tables.standings import places
from games.services.tables.permissions import UNFINISHED

_tables = Table.objects.prefetch_related("seats")
_public = _tables.filter(is_public=True).exclude(origin=Table.Origin.IMPORTED)


@dataclass(frozen=True)
class Listing:
    table: Table
    players: int
    leaders: list[Seat]
    """The players in first place. Empty if everybody is tied, or if spectators are not allowed."""


def running_tables() -> QuerySet[Table]:
    return _public.filter(status__in=UNFINISHED).order_by("-created_at")


def finished_tables() -> QuerySet[Table]:
    return _public.filter(status=Table.Status.FINISHED).order_by("-finished_at")


def tables_of(guest: Player) -> QuerySet[Table]:
    """The tables that the guest hosts or has sat at, with the unfinished ones first."""
    sat_at = guest.seats.filter(is_barred=False).values("table")
    own = _tables.filter(Q(host=guest) | Q(absent_host=guest) | Q(pk__in=sat_at))
    return own.order_by(F("finished_at").desc(nulls_first=True), "-created_at")


def demo_table() -> Table | None:
    return Table.objects.filter(origin=Table.Origin.DEMO, finished_at=None).first()


def listing(table: Table) -> Listing:
    if table.is_imported:
        return Listing(table, 0, [])
    place_of = places(table, table.seats.all())
    leaders = [seat for seat, place in place_of.items() if place == 1]
    shows_leaders = table.allows_watchers and len(leaders) < len(place_of)
    players = sum(seat.is_present or table.is_finished for seat in place_of)
    return Listing(table, players, leaders if shows_leaders else [])

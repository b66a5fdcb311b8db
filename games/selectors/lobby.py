"""The tables that the lobby lists. Link-only tables are never among them."""

from dataclasses import dataclass

from django.db.models import QuerySet

from games.models import Seat, Table

_public = Table.objects.filter(is_public=True).prefetch_related("seats")


@dataclass(frozen=True)
class Listing:
    table: Table
    players: int
    leaders: list[Seat]
    """Those with the most money. Nobody while all are level."""


def running_tables() -> QuerySet[Table]:
    statuses = [Table.Status.WAITING, Table.Status.RUNNING, Table.Status.PAUSED]
    return _public.filter(status__in=statuses).order_by("-created_at")


def finished_tables() -> QuerySet[Table]:
    return _public.filter(status=Table.Status.FINISHED).order_by("-finished_at")


def demo_table() -> Table | None:
    return Table.objects.filter(origin=Table.Origin.DEMO, finished_at=None).first()


def listing(table: Table) -> Listing:
    seats = list(table.seats.all())
    most = max((seat.money for seat in seats), default=0)
    leaders = [seat for seat in seats if seat.money == most]
    return Listing(table, len(seats), leaders if len(leaders) < len(seats) else [])

"""Which tables a batch takes, so that no two servers take the same step."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import BooleanField, Exists, ExpressionWrapper, F, OuterRef, Q

from games.models import Seat, Table
from games.services.servers import Heartbeats
from games.services.state import locked_tables

# A table stays with the server that has it in memory, unless that one is this late with a step.
TAKE_OVER_AFTER = timedelta(seconds=1)

_STAMP = "pk", "version", "due_at", "game_number"

# Built-ins alone, at more than a step a second, get only the time that other tables leave.
_guests_playing = Seat.objects.filter(
    table=OuterRef("pk"), strategy="", status=Seat.Status.PLAYING, money__gt=0
)
_IS_RACING = ExpressionWrapper(Q(pace__lt=F("speed")) & ~Exists(_guests_playing), BooleanField())


class Stamp(NamedTuple):
    """Enough of a stored table to tell whether a copy is up to date."""

    table_id: str
    version: int
    due_at: datetime | None
    game_number: int

    def fits(self, copy: Table) -> bool:
        return (copy.version, copy.due_at) == (self.version, self.due_at)


def lock(table_ids: Collection[str]) -> None:
    """All at once and in one order, so that two batches never wait for each other."""
    if connection.features.has_select_for_update:
        list(locked_tables().filter(pk__in=table_ids).order_by("pk").values_list("pk"))


def stamp_of(table_id: str) -> Stamp | None:
    row = Table.objects.filter(pk=table_id).values_list(*_STAMP).first()
    return Stamp(*row) if row else None


def claim_due(now: datetime, other_servers: Heartbeats, *, most: int) -> list[Stamp]:
    is_ours = ~Q(dealt_by__in=list(other_servers)) | Q(due_at__lte=now - TAKE_OVER_AFTER)
    # A time-out waits until every server is known to have outlived it: its player may be on any.
    all_were_up_at = min([now, *other_servers.values()])
    is_fair = Q(clock_started_at=None) | Q(due_at__lte=all_were_up_at)
    due = Table.objects.filter(is_ours, is_fair, due_at__lte=now).order_by(
        _IS_RACING.asc(), "due_at"
    )
    claimed = due.select_for_update(no_key=True, skip_locked=True).values_list(*_STAMP)
    return [Stamp(*row) for row in claimed[:most]]


def next_due(other_servers: Heartbeats) -> datetime | None:
    """Each heartbeat brings a batch too, which finds the tables that others are late with."""
    ours = Table.objects.filter(due_at__isnull=False).exclude(dealt_by__in=list(other_servers))
    return ours.order_by("due_at").values_list("due_at", flat=True).first()

"""Closes idle tables that nobody has had open for a day."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from games.engine import Event
from games.models import Table
from games.services.fast_sql import execute
from games.services.play.steps import finish_now, play_out
from games.services.tables.permissions import UNFINISHED
from games.services.tables.state import TableState

ABANDONED_AFTER = timedelta(hours=24)
_RECORD_VISITS_EVERY = timedelta(minutes=10)


def abandoned_tables(now: datetime) -> QuerySet[Table]:
    """Excludes tables that have failed, which the admin should see, and a tournament's."""
    return Table.objects.filter(
        status__in=UNFINISHED,
        origin=Table.Origin.SITE,
        tournament=None,
        due_at=None,
        failure="",
        active_at__lte=now - ABANDONED_AFTER,
    )


def record_visit(state: TableState, now: datetime) -> None:
    """A visit soon after another writes nothing, and so does not wait for the disk."""
    visit = "UPDATE games_table SET active_at = %s WHERE id = %s AND active_at < %s"
    execute(visit, [now, state.row.pk, now - _RECORD_VISITS_EVERY])


@transaction.atomic
def record_visits(*, table_ids: Collection[str], now: datetime) -> None:
    """Skips locked tables: they are in the middle of a step, and a step counts as a visit."""
    open_now = Table.objects.filter(pk__in=table_ids, status__in=UNFINISHED)
    free = open_now.select_for_update(no_key=True, skip_locked=True)
    Table.objects.filter(pk__in=list(free.values_list("pk", flat=True))).update(active_at=now)


def close_if_abandoned(state: TableState, now: datetime) -> list[Event]:
    """A paused game is played out first, so that it is not lost."""
    if not abandoned_tables(now).filter(pk=state.row.pk).exists():
        return []
    play_out(state, now)
    return finish_now(state, Table.Ending.ABANDONED, now)

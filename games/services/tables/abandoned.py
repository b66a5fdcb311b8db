"""Closes the tables that stand still, and that nobody has had open for a long time."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet

from games.engine import Event
from games.models import Table
from games.services.fast_sql import execute
from games.services.play.pacing import save_with_new_deadline
from games.services.play.steps import finish, take_step
from games.services.players.seating import unseat_leavers
from games.services.tables.permissions import UNFINISHED
from games.services.tables.state import TableState

ABANDONED_AFTER = timedelta(hours=24)
_CLOSE_ENOUGH = timedelta(minutes=10)


def abandoned_tables(now: datetime) -> QuerySet[Table]:
    """One that has failed is left for the admin to see."""
    return Table.objects.filter(
        status__in=UNFINISHED,
        origin=Table.Origin.SITE,
        due_at=None,
        failure="",
        active_at__lte=now - ABANDONED_AFTER,
    )


def record_visit(state: TableState, now: datetime) -> None:
    """Most visits need no write, and so no wait for the disk."""
    visit = "UPDATE games_table SET active_at = %s WHERE id = %s AND active_at < %s"
    execute(visit, [now, state.row.pk, now - _CLOSE_ENOUGH])


@transaction.atomic
def record_visits(*, table_ids: Collection[str], now: datetime) -> None:
    """A table that is locked is in the middle of a step, which notes a visit too."""
    open_now = Table.objects.filter(pk__in=table_ids, status__in=UNFINISHED)
    free = open_now.select_for_update(no_key=True, skip_locked=True)
    Table.objects.filter(pk__in=list(free.values_list("pk", flat=True))).update(active_at=now)


def close_if_abandoned(state: TableState, now: datetime) -> list[Event]:
    """A paused game is played out, as if each person's time had run out, so it is not lost."""
    if not abandoned_tables(now).filter(pk=state.row.pk).exists():
        return []
    state.bot_decisions = None
    while state.is_mid_game:
        take_step(state, now)
    gone = unseat_leavers(state, now)
    return save_with_new_deadline(state, now, *gone, *finish(state, Table.Ending.ABANDONED, now))

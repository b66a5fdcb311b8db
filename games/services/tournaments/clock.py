"""A tournament's clock: its levels and its breaks.

The row has the seconds that were left at its last tick. So after a pause or an outage, the clock
goes on from there.
"""

from datetime import datetime, timedelta

from django.db import transaction

from games.models import Table, Tournament

# The most time that a crash can add to a level.
TICK_SECONDS = 5
ABANDONED_AFTER = timedelta(days=7)

RUNNING = Table.Status.RUNNING


def tick(row: Tournament, now: datetime) -> None:
    """Counts off the time since the last tick."""
    if is_break_running(row) or is_level_running(row):
        now = max(now, row.ticked_at)  # another server may have ticked while this one waited
    elapsed, row.ticked_at = (now - row.ticked_at).total_seconds(), now
    if is_break_running(row):
        set_break(row, row.break_seconds - elapsed)
    elif is_level_running(row):
        assert row.seconds_left is not None
        row.seconds_left = round(row.seconds_left - elapsed, 6)
        if row.seconds_left <= 0:
            end_level(row)


def begin_level(row: Tournament, number: int) -> None:
    """The last level has no end."""
    row.level_number = number
    row.seconds_left = None if row.is_last_level else row.level.seconds


def end_level(row: Tournament) -> None:
    set_break(row, row.break_seconds or row.level.break_seconds)
    begin_level(row, row.level_number + 1)


def set_break(row: Tournament, seconds: float) -> None:
    """The level's clock stops at once. The break begins when every table has finished its hand."""
    row.break_seconds = max(0, round(seconds, 6))
    row.is_on_break = row.is_on_break and row.break_seconds > 0


def is_level_running(row: Tournament) -> bool:
    return row.status == RUNNING and row.seconds_left is not None and not row.break_seconds


def is_break_running(row: Tournament) -> bool:
    return row.status == RUNNING and row.is_on_break


def next_due(row: Tournament) -> datetime | None:
    """The next tick or, while nothing runs, the start or the time to give the tournament up."""
    if is_break_running(row) or is_level_running(row):
        left = row.break_seconds or row.seconds_left or 0
        return row.ticked_at + timedelta(seconds=min(left, TICK_SECONDS))
    if row.is_finished or row.status == RUNNING:
        return None
    return (not row.started_at and row.starts_at) or row.ticked_at + ABANDONED_AFTER


@transaction.atomic
def skip_down_time(now: datetime) -> None:
    """After a restart, an outage or a jump of the system clock, no time has passed."""
    running = Tournament.objects.filter(status=RUNNING, due_at__isnull=False)
    locked = running.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True)
    running.filter(pk__in=list(locked)).update(ticked_at=now, due_at=now)

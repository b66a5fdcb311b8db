"""Corrects the stored times after the system clock has jumped."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Least

from games.models import Seat, Table
from games.services.play.pacing import STEPS_TO_READ_SHOWDOWN
from games.services.players.seat_links import LINK_MINUTES
from games.services.tables.permissions import UNFINISHED

_MARGIN = timedelta(seconds=3)  # a bot that is thinking has a deadline of its own


@transaction.atomic
def correct_stored_times(now: datetime, *, jump: timedelta) -> None:
    """`jump` is how far the clock was seen to move. `restart_clocks` sees to turn clocks.

    A jump that happens while the server is off goes unseen, so this also pulls back any time that
    is impossibly far ahead.
    """
    unfinished = Table.objects.filter(status__in=UNFINISHED)
    waiting = unfinished.filter(due_at__gt=now, clock_started_at=None)
    for table in waiting.order_by("pk").only("due_at", "pace", "speed"):
        if (due_at := _right_deadline(table, now, jump)) != table.due_at:
            waiting.filter(pk=table.pk, due_at=table.due_at).update(due_at=due_at)

    latest_expiry = now + timedelta(minutes=LINK_MINUTES)
    links = Seat.objects.filter(table__in=unfinished, link_expires_at__gt=latest_expiry)
    unfinished.filter(pk__in=links.values("table")).update(version=F("version") + 1)
    links.update(link_expires_at=latest_expiry)

    if jump > timedelta():  # skipped time must not count towards a table's abandonment
        idle = unfinished.filter(due_at=None).select_for_update(no_key=True, skip_locked=True)
        Table.objects.filter(pk__in=list(idle.values_list("pk", flat=True))).update(
            active_at=Least(F("active_at") + jump, Value(now))
        )


def _right_deadline(table: Table, now: datetime, jump: timedelta) -> datetime:
    assert table.due_at
    due_at = max(now, table.due_at + min(jump, timedelta()))
    longest_wait = timedelta(seconds=STEPS_TO_READ_SHOWDOWN * table.pace / min(table.speed, 1))
    is_possible = due_at <= now + longest_wait + _MARGIN
    return due_at if is_possible else now + timedelta(seconds=table.pace / table.speed)

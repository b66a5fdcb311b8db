"""The demo table: six bots who play while somebody watches, and start over when they end."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone

from games.engine import Event
from games.models import Table
from games.services.play.pacing import schedule_next_step
from games.services.play.steps import take_step
from games.services.tables.creation import create_table, delete_table
from games.services.tables.settings import TableSettings
from games.services.tables.state import TableState

SETTINGS = TableSettings(name="Demo table", n_player=6, n_games=10, money=20)
FINISHED_DEMOS_KEPT = 3

_demos = Table.objects.filter(origin=Table.Origin.DEMO)


@transaction.atomic
def ensure_demo() -> Table:
    """One that the admin has paused stays so. One that a fault has paused makes way."""
    if current := _demos.filter(finished_at=None, failure="").first():
        return current
    remove_demo()
    for old in _demos.order_by("-finished_at")[FINISHED_DEMOS_KEPT:]:
        delete_table(table=old)
    table = create_table(settings=SETTINGS, host=None, origin=Table.Origin.DEMO)
    table.status = Table.Status.RUNNING  # but with no step due, until somebody watches
    table.save(update_fields=["status"])
    return table


@transaction.atomic
def remove_demo() -> None:
    """Ends the demo, with no other to follow. Its finished games are kept."""
    for table in _demos.select_for_update(no_key=True).filter(finished_at=None):
        table.games.filter(finished_at=None).delete()  # no seat has paid into it yet
        table.game_number = table.games.count()
        if not table.game_number:
            delete_table(table=table)
            continue
        table.status, table.ending = Table.Status.FINISHED, Table.Ending.STOPPED
        table.finished_at, table.due_at, table.failure = timezone.now(), None, ""
        table.version += 1
        table.save()


def take_demo_step(state: TableState, now: datetime, *, is_watched: bool) -> list[Event]:
    if not is_watched:
        state.save_due_time(None)
        return []
    events = take_step(state, now)
    if state.row.is_finished:
        state.row.successor = ensure_demo()
        state.save()
    return events


def wake(state: TableState, now: datetime) -> list[Event]:
    """Lets a resting demo play on. The first watcher of a new one gets cards at once."""
    if state.row.is_demo and state.row.due_at is None:
        schedule_next_step(state, now)
        state.save_due_time(now if state.row.due_at and state.record is None else state.row.due_at)
    return []


def idle_demo_id() -> str | None:
    resting = _demos.filter(status=Table.Status.RUNNING, due_at=None)
    return resting.values_list("pk", flat=True).first()

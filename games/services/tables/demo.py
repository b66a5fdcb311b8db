"""The demo table: six bots who play while somebody watches, and start over when they end."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.engine import Event
from games.models import Table
from games.services.play.dealing import drop_running_game
from games.services.play.pacing import schedule_next_step
from games.services.play.steps import finish_now, take_step
from games.services.tables.creation import create_table, delete_table
from games.services.tables.settings import draft_table
from games.services.tables.state import TableState

SETTINGS: dict[str, Any] = {"name": "Demo table", "n_player": 6, "n_games": 10, "money": 20}
FINISHED_DEMOS_KEPT = 3

_demos = Table.objects.filter(origin=Table.Origin.DEMO)


@transaction.atomic
def ensure_demo() -> Table:
    """A demo that the admin has paused is kept. A demo that has failed is replaced."""
    if current := _demos.filter(finished_at=None, failure="").first():
        return current
    remove_demo()
    for old in _demos.order_by("-finished_at")[FINISHED_DEMOS_KEPT:]:
        delete_table(table=old)
    table = create_table(draft=draft_table(origin=Table.Origin.DEMO, **SETTINGS), host=None)
    table.status = Table.Status.RUNNING  # but with no step due, until somebody watches
    table.save(update_fields=["status"])
    return table


@transaction.atomic
def remove_demo() -> None:
    """Ends the demo, and starts no other. Its finished games are kept."""
    for table in _demos.select_for_update(no_key=True).filter(finished_at=None):
        drop_running_game(table)
        if table.game_number:
            table.failure = ""
            finish_now(TableState(table, {}, []), Table.Ending.STOPPED, timezone.now())
        else:
            delete_table(table=table)


def start_next_demo(finished: TableState) -> None:
    finished.row.successor = ensure_demo()
    finished.save()


def take_demo_step(state: TableState, now: datetime, *, is_watched: bool) -> list[Event]:
    if not is_watched:
        state.save_due_time(None)
        return []
    events = take_step(state, now)
    if state.row.is_finished:
        start_next_demo(state)
    return events


def wake(state: TableState, now: datetime) -> list[Event]:
    """Restarts an idle demo. If it has not dealt yet, it deals at once for its first spectator."""
    if state.row.is_demo and state.row.due_at is None:
        schedule_next_step(state, now)
        state.save_due_time(now if state.row.due_at and state.record is None else state.row.due_at)
    return []


def idle_demo_id() -> str | None:
    idle = _demos.filter(status=Table.Status.RUNNING, due_at=None)
    return idle.values_list("pk", flat=True).first()

"""What a table's host may do. Call each within a transaction."""

from datetime import datetime

from django.db import transaction

from games.engine import Event
from games.models import Player, Table
from games.services.errors import InvalidError, RefusedError
from games.services.events import Paused, Resumed, SpeedChanged, Started
from games.services.pacing import schedule_next_step
from games.services.state import TableState, load_table
from games.services.steps import take_step
from games.services.table_settings import TableSettings
from games.services.tables import create_table

SPEEDS = (0.5, 1, 2, 4)

Status = Table.Status


@transaction.atomic
def open_table(*, settings: TableSettings, host: Player, now: datetime) -> Table:
    """Makes a table, and starts it if there is nobody to wait for."""
    table = create_table(settings=settings, host=host)
    if not settings.seats_for_people:
        start(load_table(table.pk), now, by=host.pk)
    return table


def start(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    _require(state, by, "start", Status.WAITING)
    if len(state.seats) < 2:
        raise RefusedError("too_few_players", "A table needs two players to start.")
    state.row.status = Status.RUNNING
    return _save(state, now, Started())


def pause(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    _require(state, by, "pause", Status.RUNNING)
    state.row.status = Status.PAUSED
    return _save(state, now, Paused())


def resume(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    _require(state, by, "resume", Status.PAUSED)
    state.row.status = Status.RUNNING
    state.row.failure = ""
    return _save(state, now, Resumed())


def step(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    """Takes one step, and leaves the table paused."""
    _require(state, by, "step", Status.RUNNING, Status.PAUSED)
    paused = [Paused()] if state.row.status == Status.RUNNING else []
    state.row.status = Status.PAUSED
    state.row.failure = ""
    return [*paused, *take_step(state, now)]


def set_speed(state: TableState, now: datetime, *, by: int | None, speed: float) -> list[Event]:
    _require(state, by, "change the speed of", Status.WAITING, Status.RUNNING, Status.PAUSED)
    if speed not in SPEEDS:
        raise InvalidError(f"speed must be one of {', '.join(map(str, SPEEDS))}, not {speed:g}")
    state.row.speed = speed
    return _save(state, now, SpeedChanged(speed))


def _require(state: TableState, player_id: int | None, verb: str, *statuses: Status) -> None:
    if player_id is None or player_id != state.row.host_id:
        raise RefusedError("not_host", f"Only the host can {verb} the table.")
    if state.row.status not in statuses:
        raise RefusedError("wrong_status", f"You cannot {verb} a table that is {state.row.status}.")


def _save(state: TableState, now: datetime, event: Event) -> list[Event]:
    schedule_next_step(state, now)
    state.save()
    return [event]

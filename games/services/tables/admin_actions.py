"""What the admin may do to any table. The players are told who did it."""

from datetime import datetime

from django.db import transaction

from games.engine import Event
from games.models import Table
from games.models.players.seat import IS_TAKEN
from games.services.errors import RefusedError
from games.services.play.dealing import drop_running_game, forget_running_game
from games.services.play.pacing import save_keeping_deadline, save_with_new_deadline
from games.services.play.steps import finish_now, play_out, set_paused, set_running
from games.services.players.chat import post_notice
from games.services.players.seating import unseat_leavers
from games.services.tables.creation import delete_table
from games.services.tables.demo import start_next_demo
from games.services.tables.events import TableEvent
from games.services.tables.permissions import (
    require_no_tournament,
    require_not_closing,
    require_status,
)
from games.services.tables.state import TableState

Status = Table.Status


def pause(state: TableState, now: datetime) -> list[Event]:
    require_no_tournament(state.row, "pause")
    require_status(state, "pause", Status.RUNNING)
    events = set_paused(state, now), _tell(state, "paused the table", now)
    return save_with_new_deadline(state, now, *events)


def resume(state: TableState, now: datetime) -> list[Event]:
    if not state.row.failure:
        require_no_tournament(state.row, "resume")
    require_status(state, "resume", Status.PAUSED)
    events = *set_running(state, now), _tell(state, "resumed the table", now)
    return save_with_new_deadline(state, now, *events)


def close(state: TableState, now: datetime) -> list[Event]:
    """Ends the table after the running game or, between games, at once. There is no way back."""
    require_no_tournament(state.row, "close")
    require_status(state, "close")
    if state.row.failure or not state.running:
        return call_off(state, now)
    if state.row.is_demo:  # with no spectators, the demo would never finish its game
        play_out(state, now)
        return _end(state, now)
    require_not_closing(state)
    resumed = [TableEvent("resume")] if state.row.status == Status.PAUSED else []
    state.row.status = Status.RUNNING
    state.row.ending, state.row.is_last_game = Table.Ending.CLOSED_BY_ADMIN, True
    notice = _tell(state, f"closes the table after this {state.row.deal_noun}", now)
    return save_keeping_deadline(
        state, now, *resumed, TableEvent("switch", name="last_game", on=True), notice
    )


def call_off(state: TableState, now: datetime) -> list[Event]:
    """Ends the table now, as it stood before the running game."""
    require_no_tournament(state.row, "close")
    require_status(state, "close")
    if events := _call_off_game(state, now):
        forget_running_game(state)
    return events + _end(state, now)


@transaction.atomic
def force_close(*, table_id: str, now: datetime) -> list[Event]:
    """Does what `call_off` does, for a table so damaged that it cannot be loaded."""
    row = Table.objects.select_for_update(no_key=True).get(pk=table_id)
    require_no_tournament(row, "close")
    if row.is_finished:
        return []
    state = TableState(row, {seat.number: seat for seat in row.seats.filter(IS_TAKEN)}, [])
    return _call_off_game(state, now) + _end(state, now)


def delete(*, table: Table) -> None:
    require_deletable(table)
    delete_table(table=table)


def require_deletable(table: Table) -> None:
    require_no_tournament(table, "delete")
    if not table.is_finished:
        raise RefusedError("wrong_status", "Only a finished table can be deleted. Close it first.")


def _call_off_game(state: TableState, now: datetime) -> list[Event]:
    notice = f"called off {state.row.deal_noun} {state.row.game_number}, and its bets went back"
    return [_tell(state, notice, now)] if drop_running_game(state.row) else []


def _end(state: TableState, now: datetime) -> list[Event]:
    events = [*unseat_leavers(state, now), _tell(state, "closed the table", now)]
    events += finish_now(state, Table.Ending.CLOSED_BY_ADMIN, now)
    if state.row.is_demo:
        start_next_demo(state)
    return events


def _tell(state: TableState, notice: str, now: datetime) -> Event:
    return post_notice(state, "The admin", notice, now)

"""What the admin may do to any table. The players are told who did it."""

from datetime import datetime

from django.db import transaction

from games.engine import Event
from games.models import Game, LedgerEntry, Table
from games.models.seat import IS_TAKEN
from games.services.errors import RefusedError
from games.services.play.bot_limits import require_bots_may_resume
from games.services.play.pacing import save_keeping_deadline, save_with_new_deadline
from games.services.play.steps import finish, take_step
from games.services.play.turn_clock import charge_bank
from games.services.players.chat import post_notice
from games.services.players.seating import unseat_leavers
from games.services.tables.creation import delete_table
from games.services.tables.demo import ensure_demo
from games.services.tables.events import Paused, Resumed, Switched
from games.services.tables.permissions import require_not_closing, require_status
from games.services.tables.state import TableState

Status = Table.Status


def pause(state: TableState, now: datetime) -> list[Event]:
    require_status(state, "pause", Status.RUNNING)
    require_not_closing(state)
    charge_bank(state, now)
    state.row.status = Status.PAUSED
    return save_with_new_deadline(state, now, Paused(), _tell(state, "paused the table", now))


def resume(state: TableState, now: datetime) -> list[Event]:
    require_status(state, "resume", Status.PAUSED)
    require_bots_may_resume(state, now)
    state.row.status, state.row.failure = Status.RUNNING, ""
    return save_with_new_deadline(state, now, Resumed(), _tell(state, "resumed the table", now))


def close(state: TableState, now: datetime) -> list[Event]:
    """Ends the table after the running game or, between games, at once. There is no way back."""
    require_status(state, "close")
    if state.row.failure or not state.is_mid_game:
        return call_off(state, now)
    if state.row.is_demo:  # unwatched, it takes no steps, so its game is played out here
        while state.is_mid_game:
            take_step(state, now)
        return _end(state, now)
    require_not_closing(state)
    resumed = [Resumed()] if state.row.status == Status.PAUSED else []
    state.row.status = Status.RUNNING
    state.row.ending, state.row.is_last_game = Table.Ending.CLOSED_BY_ADMIN, True
    notice = _tell(state, "closes the table after this game", now)
    save_keeping_deadline(state, now)
    return [*resumed, Switched("last_game", True), notice]


def call_off(state: TableState, now: datetime) -> list[Event]:
    """Ends the table now, as it stood before the running game."""
    require_status(state, "close")
    events = _drop_running_game(state, now)
    if events:
        latest = state.row.games.filter(number=state.row.game_number)
        game = latest.prefetch_related(*Game.RECORD_RELATIONS).first()
        state.record, state.legal, state.running = game.record() if game else None, {}, None
    return events + _end(state, now)


@transaction.atomic
def force_close(*, table_id: str, now: datetime) -> list[Event]:
    """The same for a table that cannot even be loaded. It needs neither the engine nor a game."""
    row = Table.objects.select_for_update(no_key=True).get(pk=table_id)
    if row.is_finished:
        return []
    state = TableState(row, {seat.number: seat for seat in row.seats.filter(IS_TAKEN)}, [])
    return _drop_running_game(state, now) + _end(state, now)


def delete(*, table: Table) -> None:
    require_deletable(table)
    delete_table(table=table)


def require_deletable(table: Table) -> None:
    if not table.is_finished:
        raise RefusedError("wrong_status", "Only a finished table can be deleted. Close it first.")


def _drop_running_game(state: TableState, now: datetime) -> list[Event]:
    """A seat's money is written only when a game ends, so the bets go back by themselves."""
    table = state.row
    deleted, _ = table.games.filter(finished_at=None).delete()
    if not deleted:
        return []
    notice = _tell(state, f"called off game {table.game_number}, and its bets went back", now)
    table.game_number -= 1
    entries = LedgerEntry.objects.filter(seat__table=table, game_number__gt=table.game_number)
    entries.update(game_number=table.game_number)
    return [notice]


def _end(state: TableState, now: datetime) -> list[Event]:
    state.row.failure = ""
    events = [*unseat_leavers(state, now), _tell(state, "closed the table", now)]
    events = save_with_new_deadline(
        state, now, *events, *finish(state, Table.Ending.CLOSED_BY_ADMIN, now)
    )
    if state.row.is_demo:
        state.row.successor = ensure_demo()
        state.save()
    return events


def _tell(state: TableState, notice: str, now: datetime) -> Event:
    return post_notice(state, "The admin", notice, now)

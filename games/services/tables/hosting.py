"""The host's commands that run a table. Call each within a transaction."""

from datetime import datetime

from games.engine import Event
from games.models import Table
from games.services.errors import InvalidError, RefusedError
from games.services.play.bot_limits import require_bots_may_resume
from games.services.play.house_rules import (
    call_off,
    is_stuck,
    require_not_waiting,
    take_up_loaded_rules,
)
from games.services.play.lineup import is_waiting_for_players
from games.services.play.pacing import save_with_new_deadline, schedule_next_step
from games.services.play.steps import finish_now, set_paused, set_running, take_step
from games.services.play.turn_clock import awaits_guest
from games.services.players.chat import post_host_notice
from games.services.tables.events import TableEvent
from games.services.tables.permissions import require_host, require_not_closing
from games.services.tables.state import TableState

SPEEDS = (0.5, 1, 2, 4)

Status = Table.Status


def start(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    require_host(state, by, "start", Status.WAITING)
    if len(state.seats) < 2:
        raise RefusedError("too_few_players", "A table needs two players to start.")
    take_up_loaded_rules(state, now)
    state.row.status = Status.RUNNING
    return save_with_new_deadline(state, now, TableEvent("start"))


def pause(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    require_host(state, by, "pause", Status.RUNNING)
    return save_with_new_deadline(state, now, set_paused(state, now))


def resume(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    require_host(state, by, "resume", Status.PAUSED)
    return save_with_new_deadline(state, now, *set_running(state, now))


def step(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    """Takes one automatic step, and leaves the table paused."""
    require_host(state, by, "step", Status.RUNNING, Status.PAUSED)
    require_not_closing(state)
    if awaits_guest(state) or is_waiting_for_players(state):
        raise RefusedError("wrong_status", "You cannot step a table that waits for a player.")
    require_not_waiting(state)
    require_bots_may_resume(state, now)
    paused = [TableEvent("pause")] if state.row.status == Status.RUNNING else []
    state.row.status, state.row.failure = Status.PAUSED, ""
    return [*paused, *take_step(state, now)]


def set_speed(state: TableState, now: datetime, *, by: int | None, speed: float) -> list[Event]:
    require_host(state, by, "change the speed of")
    if speed not in SPEEDS:
        raise InvalidError(f"speed must be one of {', '.join(map(str, SPEEDS))}, not {speed:g}")
    state.row.speed = speed
    if not awaits_guest(state):  # the speed does not affect a turn clock
        schedule_next_step(state, now)
    state.save()
    return [TableEvent("speed", speed=speed)]


def end(state: TableState, now: datetime, *, by: int | None, on: bool = True) -> list[Event]:
    """Ends the table after the running game or, between games, at once."""
    require_host(state, by, "end")
    require_not_closing(state)
    if on and (is_stuck(state) or not state.is_mid_game):
        return call_off(state, now) + finish_now(state, Table.Ending.ENDED_BY_HOST, now)
    state.row.is_last_game = on
    said = f"ends the table after this {state.row.deal_noun}" if on else "lets the table go on"
    notice = post_host_notice(state, said, now)
    state.save()
    return [TableEvent("switch", name="last_game", on=on), notice]

"""A table's automatic steps (deal, take a turn, pay out), and pausing and finishing it."""

from datetime import datetime
from random import Random

from django.db.models import F

from games import engine
from games.engine import Event
from games.models import Seat, Table
from games.services.play.bot_limits import reason_not_to_deal, require_bots_may_resume
from games.services.play.built_in_bots import decision_of
from games.services.play.dealing import advance, deal, take_turn
from games.services.play.house_rules import MissingRulesError, require_rules, take_up_loaded_rules
from games.services.play.lineup import ending_of, is_waiting_for_players
from games.services.play.pacing import save_with_new_deadline
from games.services.play.run_twice import ask_if_all_in
from games.services.play.turn_clock import charge_bank, has_timed_out, running_clock
from games.services.players.chat import post_notice
from games.services.players.seating import unseat_leavers
from games.services.tables.events import TableEvent
from games.services.tables.permissions import require_not_closing
from games.services.tables.state import RunningGame, TableState


def take_step(state: TableState, now: datetime, *, random: Random | None = None) -> list[Event]:
    """Call it within a transaction. `random` is for repeatable runs; live tables pass none."""
    require_rules(state)
    if state.running is None:
        events = _step_between_games(state, now, random)
    elif seat := state.to_act:
        events = _act_for(seat, state, state.running, now)
    else:
        state.row.run_twice_asked = []  # silence means once
        events = advance(state, state.running, now)
    return save_step(state, now, *events)


def play_bot_decision(state: TableState, now: datetime) -> list[Event]:
    """Takes the turn that a slow bot has decided, unless the table has paused or moved on."""
    is_awaited = state.to_act and state.row.turn in (state.bot_decisions or ())
    return take_step(state, now) if is_awaited and state.row.status == Table.Status.RUNNING else []


def save_step(state: TableState, now: datetime, *events: Event) -> list[Event]:
    if state.to_act:
        state.row.turn += 1
    return save_with_new_deadline(state, now, *events, *ask_if_all_in(state))


def play_out(state: TableState, now: datetime) -> None:
    """Finishes the running game at once. Guests act as if their time had run out."""
    state.bot_decisions = None
    while state.is_mid_game:
        take_step(state, now)


def set_paused(state: TableState, now: datetime) -> Event:
    require_not_closing(state)
    charge_bank(state, now)
    state.row.status = Table.Status.PAUSED
    return TableEvent("pause")


def set_running(state: TableState, now: datetime) -> list[Event]:
    events = take_up_loaded_rules(state, now)
    require_bots_may_resume(state, now)
    state.row.status, state.row.failure = Table.Status.RUNNING, ""
    return [*events, TableEvent("resume")]


def finish_now(state: TableState, ending: Table.Ending, now: datetime) -> list[Event]:
    """Ends a table that is between games, and saves it."""
    events = unseat_leavers(state, now)
    return save_with_new_deadline(state, now, *events, _finish(state, ending, now))


def pause_after_error(*, table_id: str, error: Exception) -> None:
    """Pauses a table whose step failed, so that the dealer goes on with the others."""
    cause = {"failure": type(error).__name__}  # without its message, which could name a hidden card
    if isinstance(error, MissingRulesError):
        cause = {"pause_reason": Table.PauseReason.MISSING_RULES}
    elif isinstance(error, engine.RulesError):
        cause = {"failure": error.summary, "pause_reason": Table.PauseReason.RULES_FAULT}
    Table.objects.filter(pk=table_id).exclude(status=Table.Status.FINISHED).update(
        status=Table.Status.PAUSED, due_at=None, version=F("version") + 1, **cause
    )


def _step_between_games(state: TableState, now: datetime, random: Random | None) -> list[Event]:
    if state.row.tournament_id:
        state.row.director_wait = Table.DirectorWait.REPORTED
        return [TableEvent("between_hands")]
    events = unseat_leavers(state, now)
    if ending := Table.Ending.CLOSED_BY_ADMIN if state.row.is_closing else ending_of(state):
        return [*events, _finish(state, ending, now)]
    if is_waiting_for_players(state):
        return events
    if reason := reason_not_to_deal(state, now):
        state.row.status, state.row.pause_reason = Table.Status.PAUSED, reason
        return [*events, TableEvent("pause")]
    return events + deal(state, now, random)


def _finish(state: TableState, ending: Table.Ending, now: datetime) -> Event:
    state.row.status, state.row.ending, state.row.finished_at = Table.Status.FINISHED, ending, now
    state.row.failure = ""
    return TableEvent("finish")


def _act_for(seat: Seat, state: TableState, running: RunningGame, now: datetime) -> list[Event]:
    if seat.is_built_in:
        return take_turn(state, decision_of(seat, state, running), now)
    if seat.status == Seat.Status.LEAVING:
        return take_turn(state, running.game.view().fold(), now)
    time_out = _time_out(state, seat, now) if running_clock(state) else []
    return time_out + take_turn(state, running.game.default_action(), now)


def _time_out(state: TableState, seat: Seat, now: datetime) -> list[Event]:
    events: list[Event] = [TableEvent("time_out", seat=seat.number)]
    seat.time_outs += 1
    if not has_timed_out(seat):
        events.append(post_notice(state, seat.name, "ran out of time", now))
    else:
        seat.status = Seat.Status.SITTING_OUT
        notice = post_notice(state, seat.name, "ran out of time twice, and sits out", now)
        events += [TableEvent("sit_out", seat=seat.number), notice]
    seat.save(update_fields=["time_outs", "status"])
    return events

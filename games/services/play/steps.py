"""A table's steps: deal, take a turn, begin a round, pay out, finish."""

from datetime import datetime
from random import Random

from django.db.models import F

from games import engine
from games.engine import Event
from games.models import Seat, Table
from games.services.play.bot_limits import reason_not_to_deal
from games.services.play.built_in_bots import decision_of
from games.services.play.dealing import advance, deal, take_turn
from games.services.play.lineup import ending_of, is_waiting_for_players
from games.services.play.pacing import schedule_next_step
from games.services.play.turn_clock import has_timed_out, running_clock
from games.services.players.chat import post_notice
from games.services.players.seating import unseat_leavers
from games.services.tables.events import Finished, Paused, SatOut, TimedOut
from games.services.tables.state import TableState


def take_step(state: TableState, now: datetime, *, random: Random | None = None) -> list[Event]:
    """Call it within a transaction. `random` is for repeatable runs; live tables pass none."""
    if state.running is None:
        events = _go_on_from_last_game(state, now, random)
    elif seat := state.to_act:
        events = _act_for(seat, state, state.running.game, now)
    else:
        events = advance(state, state.running, now)
    save_step(state, now)
    return events


def play_bot_decision(state: TableState, now: datetime) -> list[Event]:
    """The step that a bot has thought about, unless the table has paused or moved on meanwhile."""
    is_awaited = state.to_act and state.row.turn in (state.bot_decisions or ())
    return take_step(state, now) if is_awaited and state.row.status == Table.Status.RUNNING else []


def save_step(state: TableState, now: datetime) -> None:
    if state.to_act:
        state.row.turn += 1
    schedule_next_step(state, now)
    state.save()


def finish(state: TableState, ending: Table.Ending, now: datetime) -> list[Event]:
    state.row.status = Table.Status.FINISHED
    state.row.ending = ending
    state.row.finished_at = now
    return [Finished()]


def pause_after_error(*, table_id: str, error: Exception) -> None:
    """Pauses a table whose step failed, so that the dealer goes on with the others."""
    Table.objects.filter(pk=table_id).exclude(status=Table.Status.FINISHED).update(
        status=Table.Status.PAUSED,
        due_at=None,
        failure=type(error).__name__,  # its message, which could name a card, is not for the admin
        version=F("version") + 1,
    )


def _go_on_from_last_game(state: TableState, now: datetime, random: Random | None) -> list[Event]:
    events = unseat_leavers(state, now)
    if ending := Table.Ending.CLOSED_BY_ADMIN if state.row.is_closing else ending_of(state):
        return events + finish(state, ending, now)
    if is_waiting_for_players(state):
        return events
    if reason := reason_not_to_deal(state, now):
        state.row.status, state.row.pause_reason = Table.Status.PAUSED, reason
        return [*events, Paused()]
    return events + deal(state, now, random)


def _act_for(seat: Seat, state: TableState, game: engine.Game, now: datetime) -> list[Event]:
    if seat.is_built_in:
        return take_turn(state, decision_of(seat, state, game), now)
    if seat.status == Seat.Status.LEAVING:
        return take_turn(state, game.view().fold(), now)
    time_out = _time_out(state, seat, now) if running_clock(state) else []
    return time_out + take_turn(state, game.default_action(), now)


def _time_out(state: TableState, seat: Seat, now: datetime) -> list[Event]:
    events: list[Event] = [TimedOut(seat.number)]
    seat.time_outs += 1
    if not has_timed_out(seat):
        events.append(post_notice(state, seat.name, "ran out of time", now))
    else:
        seat.status = Seat.Status.SITTING_OUT
        notice = post_notice(state, seat.name, "ran out of time twice, and sits out", now)
        events += [SatOut(seat.number), notice]
    seat.save(update_fields=["time_outs", "status"])
    return events

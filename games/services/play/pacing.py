"""When a table's next automatic step is due."""

from datetime import datetime, timedelta

from games.engine import Event
from games.models import Seat, Table
from games.services.play.lineup import is_waiting_for_players
from games.services.play.turn_clock import awaits_guest, running_clock
from games.services.tables.state import TableState

STEPS_TO_READ_SHOWDOWN = 4
STEPS_TO_READ_RESULT = 2
STEPS_TO_OFFER_SHOWING = 3
STEPS_TO_FOLLOW_RUN_OUT = 2
STEPS_TO_READ_SHARE = 3
SHORTEST_SHOWDOWN_SECONDS = 2.5


def schedule_next_step(state: TableState, now: datetime) -> None:
    """Sets a new deadline: by a guest's turn clock, by the table's pace, or none at all."""
    table = state.row
    is_running = table.status == Table.Status.RUNNING
    table.clock_started_at = now if is_running and awaits_guest(state) else None
    if clock := running_clock(state):
        table.due_at = clock.ends_at
    elif is_running and not _has_nothing_to_do(state):
        table.due_at = now + timedelta(seconds=_seconds_to_wait(state))
    else:
        table.due_at = None


def save_with_new_deadline(state: TableState, now: datetime, *events: Event) -> list[Event]:
    """Saves the table, restarts the wait for its next step, and returns the events."""
    schedule_next_step(state, now)
    state.save()
    return list(events)


def save_keeping_deadline(state: TableState, now: datetime, *events: Event) -> list[Event]:
    """Saves a change, such as a newcomer, that must not delay the next step. Returns the events."""
    was_on_clock = state.row.clock_started_at is not None
    turn_has_changed = was_on_clock != awaits_guest(state)
    if state.row.due_at is None or turn_has_changed or _has_nothing_to_do(state):
        schedule_next_step(state, now)
    state.save()
    return list(events)


def _has_nothing_to_do(state: TableState) -> bool:
    if state.row.tournament_id:
        return bool(state.row.director_wait)
    is_anybody_leaving = any(seat.status == Seat.Status.LEAVING for seat in state.seats.values())
    return is_waiting_for_players(state) and not is_anybody_leaving


def _seconds_to_wait(state: TableState) -> float:
    table, game = state.row, state.record
    if game and game.winners and not game.is_over:
        return _seconds_to_read(table, STEPS_TO_READ_SHARE)
    if game is None or not game.is_over:
        steps = STEPS_TO_FOLLOW_RUN_OUT if game and game.had_showdown else 1
        return steps * table.pace / table.speed
    if not game.had_showdown:
        offers_showing = game.rules.offers_showing
        steps = STEPS_TO_OFFER_SHOWING if offers_showing else STEPS_TO_READ_RESULT
        return steps * table.pace / table.speed
    return _seconds_to_read(table, STEPS_TO_READ_SHOWDOWN)


def _seconds_to_read(table: Table, steps: int) -> float:
    """The speed button hurries the bets along, but leaves each share of a showdown readable."""
    unhurried = steps * table.pace
    return max(unhurried / table.speed, min(unhurried, SHORTEST_SHOWDOWN_SECONDS))

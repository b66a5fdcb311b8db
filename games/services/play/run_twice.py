"""Asking the players of an all-in whether to run it twice. No hand is turned up meanwhile."""

from datetime import datetime

from games.engine import Event, HoldemGame
from games.models import Table
from games.models.play.game_json import dump_blinds
from games.services.errors import RefusedError
from games.services.play.dealing import advance, store_details
from games.services.play.pacing import save_with_new_deadline
from games.services.players.chat import post_notice
from games.services.tables.events import TableEvent
from games.services.tables.permissions import require_own_seat
from games.services.tables.state import TableState


def ask_if_all_in(state: TableState) -> list[Event]:
    """Call it after each step. Bots agree without being asked."""
    game = state.running and state.running.game
    if state.row.run_twice != Table.RunTwice.ASK or not isinstance(game, HoldemGame):
        return []
    if not game.can_run_twice:
        return []
    asked = sorted(each.seat for each in game.remaining if not state.seats[each.seat].is_bot)
    state.row.run_twice_asked = asked
    if not asked:
        _run_twice(state)
    return [TableEvent("run_twice_asked", seats=asked)] if asked else []


def answer(state: TableState, now: datetime, *, by: int | None, on: bool) -> list[Event]:
    seat = require_own_seat(state, by, "run it twice at", Table.Status.RUNNING)
    if not state.running or seat.number not in state.row.run_twice_asked:
        raise RefusedError("not_asked", "You are not being asked to run it twice.")
    events: list[Event] = [TableEvent("run_twice", seat=seat.number, on=on)]
    others = [number for number in state.row.run_twice_asked if number != seat.number]
    state.row.run_twice_asked = others if on else []
    if state.row.run_twice_asked:
        state.save()
        return events
    if on:
        _run_twice(state)
    else:
        events.append(post_notice(state, seat.name, "wants to run it once", now))
    return save_with_new_deadline(state, now, *events, *advance(state, state.running, now))


def _run_twice(state: TableState) -> None:
    running = state.running
    assert running
    assert isinstance(running.game, HoldemGame)
    running.game.run_twice()
    store_details(running.row, blinds=dump_blinds(state.follow(running.game)))

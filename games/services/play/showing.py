"""Showing a hand that need not be shown: one that was mucked, folded or never called."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime

from games.engine import Event, GameRecord
from games.engine.events import Showed
from games.models import Seat, Table
from games.services.errors import RefusedError
from games.services.play.pacing import save_with_new_deadline
from games.services.tables.permissions import require_own_seat
from games.services.tables.state import TableState


def is_solo(game: GameRecord, dealt_in: Collection[Seat]) -> bool:
    """Whether one person plays against built-in bots alone. Their cards are shown afterwards."""
    built_ins = sum(seat.is_built_in for seat in dealt_in)
    return built_ins == len(game.players) - 1 and not all(seat.is_bot for seat in dealt_in)


def can_show(state: TableState, seat: Seat) -> bool:
    """From the end of a Hold'em game until the next deal."""
    game, table = state.record, state.row
    if not (game and game.is_over and game.rules.offers_showing) or table.is_finished:
        return False
    return seat in state.dealt_in() and not game.players_by_seat[seat.number].has_shown


def show(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    seat = require_own_seat(state, by, "show a hand at", Table.Status.RUNNING, Table.Status.PAUSED)
    if not (state.record and can_show(state, seat)):
        message = "You can show a hidden Hold'em hand once its game is over, until the next deal."
        raise RefusedError("nothing_to_show", message)
    seat.hands.filter(game__number=state.record.number).update(has_shown=True)
    players = tuple(
        replace(player, has_shown=True) if player.seat == seat.number else player
        for player in state.record.players
    )
    state.record = replace(state.record, players=players)
    # The wait for the next deal restarts, so that the others have time to look.
    return save_with_new_deadline(state, now, Showed(seat.number))

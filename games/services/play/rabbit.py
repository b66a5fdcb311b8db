"""Rabbit hunting: showing the cards that would have come, after a hand that ended early."""

from datetime import datetime

from games import engine
from games.house_rules import is_loaded
from games.models import Seat, Table
from games.services.errors import RefusedError
from games.services.history.stored_game import StoredGame
from games.services.play.pacing import save_with_new_deadline
from games.services.tables.events import TableEvent
from games.services.tables.permissions import require_own_seat
from games.services.tables.state import TableState


def can_hunt(state: TableState, seat: Seat) -> bool:
    """Any of a hand's players may, once, from its end until the next deal."""
    game = state.record
    if not (game and game.setup.allows_rabbit and game.is_over) or state.row.is_finished:
        return False
    has_cards_left = len(game.board) < game.rules.board_cards() and not game.rabbit
    return has_cards_left and is_loaded(game.rules) and seat in state.dealt_in()


def hunt(state: TableState, now: datetime, *, by: int | None) -> list[engine.Event]:
    seat = require_own_seat(state, by, "rabbit hunt at", Table.Status.RUNNING, Table.Status.PAUSED)
    if not (state.record and can_hunt(state, seat)):
        rule = "A hand's players can rabbit hunt once, if it ended before the river."
        is_allowed = state.record.setup.allows_rabbit if state.record else state.row.allows_rabbit
        raise RefusedError("not_allowed", rule if is_allowed else "Rabbit hunting is off.")
    row = state.row.games.get(number=state.record.number)
    row.rabbit = rabbit_of(StoredGame.read(row).rebuild())
    row.save(update_fields=["rabbit"])
    shown = tuple(tuple(engine.parse_cards(cards)) for cards in row.rabbit)
    state.record = state.record._replace(rabbit=shown)
    # The wait for the next deal restarts, so that the others have time to look.
    return save_with_new_deadline(state, now, TableEvent("rabbit", seat=seat.number))


def rabbit_of(game: engine.Game) -> list[str]:
    return [engine.format_cards(cards) for cards in game.rest_of_boards()]

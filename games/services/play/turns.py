"""What a guest does with a hand: acting in turn, and showing the cards afterwards."""

from datetime import datetime

from games.engine import Action, ActionKind, Amount, Event, IllegalActionError, PokerError
from games.engine.betting.legality import require_one_line
from games.engine.events import Showed
from games.formats.json_errors import as_json
from games.models import Seat, Table
from games.services.errors import InvalidError, RefusedError
from games.services.play.dealing import take_turn
from games.services.play.pacing import save_with_new_deadline
from games.services.play.steps import save_step
from games.services.play.turn_clock import is_guests_turn
from games.services.tables.permissions import require_own_seat
from games.services.tables.state import TableState


def open_turn(state: TableState, seat: Seat) -> int | None:
    """Returns the turn's number, if this seat may act now."""
    is_theirs = state.to_act is seat and is_guests_turn(state)
    return state.row.turn if is_theirs and state.row.status == Table.Status.RUNNING else None


def act(
    state: TableState,
    now: datetime,
    *,
    by: int | None,
    turn: int | None,
    action: str,
    amount: Amount | None = None,
    reason: str | None = None,
) -> list[Event]:
    seat = require_own_seat(state, by, "act at", Table.Status.RUNNING)
    _require_turn(state, seat, turn)
    if reason and not seat.is_program:
        raise InvalidError('only a seat that was taken with "bot": true can give a reason')
    try:
        chips = None if amount is None else state.row.chip.chips(amount)
        events = take_turn(state, _chosen(state, action, chips, reason or ""), now)
    except PokerError as error:
        raise RefusedError("illegal_action", f"{error}.") from None
    if seat.time_outs:
        seat.time_outs = 0
        seat.save(update_fields=["time_outs"])
    return save_step(state, now, *events)


def _require_turn(state: TableState, seat: Seat, turn: int | None) -> None:
    expected = open_turn(state, seat)
    if expected is None:
        raise RefusedError("not_your_turn", "It is not your turn.")
    if turn != expected:
        message = f"That action was for turn {as_json(turn)}, and this is turn {expected}."
        raise RefusedError("stale_turn", f"{message} Choose again.")


def _chosen(state: TableState, action: str, amount: int | None, reason: str) -> Action:
    if action not in state.legal:
        raise IllegalActionError(f"You can {' or '.join(state.legal)}, not {as_json(action)}")
    if amount is None and "max" in state.legal[action]:
        raise IllegalActionError(f"A {action} needs an amount")
    if action == "raise" and amount != state.legal[action]["max"] and state.is_round_too_long:
        raise IllegalActionError("This round has gone on so long that a raise must be all-in")
    require_one_line(reason)  # here too, so that a table which drops reasons refuses the same ones
    return Action(ActionKind(action), amount or 0, reason)


def can_show(state: TableState, seat: Seat) -> bool:
    """A hand can be shown from the end of its game until the next deal."""
    game, table = state.record, state.row
    if not (game and game.is_over and game.rules.offers_showing) or table.is_finished:
        return False
    return seat in state.dealt_in() and not game.players_by_seat[seat.number].has_shown


def show(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    seat = require_own_seat(state, by, "show a hand at", Table.Status.RUNNING, Table.Status.PAUSED)
    if not (state.record and can_show(state, seat)):
        message = "You can show hidden cards once the hand is over, until the next deal."
        raise RefusedError("nothing_to_show", message)
    seat.hand_in(state.record.number).update(has_shown=True)
    players = tuple(
        player._replace(has_shown=True) if player.seat == seat.number else player
        for player in state.record.players
    )
    state.record = state.record._replace(players=players)
    # The wait for the next deal restarts, so that the others have time to look.
    return save_with_new_deadline(state, now, Showed(seat.number))

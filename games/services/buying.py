"""Money that a player brings to the table: a buy-in, a rebuy or a top-up."""

from datetime import datetime

from games.engine import Event
from games.models import LedgerEntry, Seat, Table
from games.services.access import require_own_seat, require_staying
from games.services.big_blinds import reconsider_way_in
from games.services.chat import tell_table
from games.services.errors import InvalidError, RefusedError
from games.services.events import Rebought, ToppedUp, WillTopUp
from games.services.pacing import save_in_stride
from games.services.state import TableState
from games.services.stays import write_in_ledger


def require_buy_in(table: Table, amount: int | None) -> int:
    """The table's own amount, unless the player has chosen one from its range."""
    least, most = table.buy_in_range
    if amount is not None and not least <= amount <= most:
        allowed = f"from ${least:,} to ${most:,}" if least < most else f"${most:,}"
        raise InvalidError(f"a buy-in here is {allowed}")
    return amount or table.money


def rebuy(
    state: TableState, now: datetime, *, by: int | None, amount: int | None = None
) -> list[Event]:
    seat = _require_buyer(state, by, "rebuy at")
    if seat.money:
        raise RefusedError("no_rebuy", "You can rebuy when a game has left you with $0.")
    events = _bring_up_to(state, seat, require_buy_in(state.row, amount), now)
    save_in_stride(state, now)
    return events


def top_up(
    state: TableState, now: datetime, *, by: int | None, to: int | None = None
) -> list[Event]:
    """At once or, for a player who holds cards, when the game is over."""
    seat, table = _require_buyer(state, by, "top up at"), state.row
    if table.format != Table.Format.CASH:
        raise RefusedError("no_rebuy", "Only a cash game has top-ups.")
    total = require_buy_in(table, table.max_buy_in if to is None else to)
    if state.is_in_play(seat):
        seat.top_up_to = total
        seat.save()
        events: list[Event] = [WillTopUp(seat.number)]
    elif seat.money < total:
        events = _bring_up_to(state, seat, total, now)
    else:
        raise RefusedError("no_rebuy", f"You have ${seat.money:,} already.")
    save_in_stride(state, now)
    return events


def buy_in_again(state: TableState, seat: Seat, total: int, now: datetime) -> list[Event]:
    """A player who sits down again can add to the money that they left with, but take none off."""
    if seat.money < total and state.row.allows_rebuys and state.row.is_holdem:
        return _bring_up_to(state, seat, total, now)
    kept = f"has the ${seat.money:,} that they left with"
    return [] if seat.money == total else [tell_table(state, seat.name, kept, now)]


def make_promised_top_ups(state: TableState, now: datetime) -> list[Event]:
    events, table = [], state.row
    is_last_game = table.is_last_game or table.game_number == table.n_games
    for seat in state.seats.values():
        if total := seat.top_up_to:
            seat.top_up_to = None
            seat.save(update_fields=["top_up_to"])
            if seat.money < total and seat.status != Seat.Status.LEAVING and not is_last_game:
                events += _bring_up_to(state, seat, total, now)
    return events


def _require_buyer(state: TableState, by: int | None, verb: str) -> Seat:
    seat = require_staying(require_own_seat(state, by, verb))
    if not state.row.allows_rebuys:
        raise RefusedError("no_rebuy", "This table has no rebuys.")
    return seat


def _bring_up_to(state: TableState, seat: Seat, total: int, now: datetime) -> list[Event]:
    amount, is_rebuy = total - seat.money, not seat.money
    seat.money, seat.out_in_game = total, None
    seat.brought += amount
    seat.rebought += amount
    if is_rebuy:
        reconsider_way_in(state, seat)
    seat.save()
    kind = LedgerEntry.Kind.REBUY if is_rebuy else LedgerEntry.Kind.TOP_UP
    write_in_ledger(state, seat, kind, amount)
    said = f"{'rebought for' if is_rebuy else 'topped up by'} ${amount:,}"
    event = Rebought if is_rebuy else ToppedUp
    return [event(seat.number, amount), tell_table(state, seat.name, said, now)]

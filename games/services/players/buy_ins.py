"""Money that a player brings to the table: a buy-in, a rebuy or a top-up."""

from datetime import datetime

from games.engine import Amount, Event
from games.models import LedgerEntry, Request, Seat, Table
from games.services.errors import InvalidError, RefusedError
from games.services.play.lineup import has_dealt_last_game
from games.services.play.pacing import save_keeping_deadline
from games.services.players import requests
from games.services.players.chat import post_notice
from games.services.players.missed_blinds import reconsider_posting
from games.services.tables.events import TableEvent
from games.services.tables.permissions import require_own_seat, require_seated
from games.services.tables.policies import policy_of
from games.services.tables.state import TableState
from games.services.validation import require_chips


def require_buy_in(table: Table, dollars: Amount | None) -> int:
    """Returns the chips that the player chose or, if they chose none, the starting stack."""
    if dollars is None:
        return table.money
    amount, (least, most) = require_chips("the buy-in", dollars, table.chip), table.buy_in_range
    if not least <= amount <= most:
        text = table.chip.text
        allowed = f"from {text(least)} to {text(most)}" if least < most else text(most)
        raise InvalidError(f"a buy-in here is {allowed}")
    return amount


def rebuy(
    state: TableState, now: datetime, *, by: int | None, amount: Amount | None = None
) -> list[Event]:
    seat = require_buyer(state, by, "rebuy at")
    if seat.money:
        message = f"You can rebuy when a {state.row.deal_noun} has left you with $0."
        raise RefusedError("no_rebuy", message)
    total = require_buy_in(state.row, amount)
    # A rebuy that is accepted is not rate-limited, so it must not be repeatable.
    if any(each.player_id == by for each in requests.open_requests(state)):
        raise RefusedError("no_rebuy", "You have asked already, and the host has yet to answer.")
    if requests.needs_approval(state, by):
        return _ask_host(state, seat, total, now)
    return save_keeping_deadline(state, now, *bring_up_to(state, seat, total, now))


def top_up(
    state: TableState, now: datetime, *, by: int | None, to: Amount | None = None, on: bool = True
) -> list[Event]:
    """Tops up at once or, if the player holds cards, after the hand. `on=False` cancels that."""
    if not on:
        seat = require_own_seat(state, by, "cancel a top-up at")
        asked = requests.request_of(state, by)
        withdrawn = [requests.drop(state, asked)] if asked and asked.kind == "top_up" else []
        return save_keeping_deadline(state, now, *withdrawn, _cancel_top_up(seat))
    seat, table = require_buyer(state, by, "top up at"), state.row
    if not policy_of(table).has_top_ups:
        raise RefusedError("no_rebuy", "Only a cash game has top-ups.")
    total = require_buy_in(table, table.chosen("max_buy_in") if to is None else to)
    if (stack := state.stack_of(seat)) >= total:
        raise RefusedError("no_rebuy", f"You have {table.chip.text(stack)} already.")
    if requests.needs_approval(state, by):
        return _ask_host(state, seat, total, now)
    if not state.is_in_play(seat):
        return save_keeping_deadline(state, now, *bring_up_to(state, seat, total, now))
    seat.top_up_to = total
    seat.save()
    return save_keeping_deadline(state, now, TableEvent("will_top_up", seat=seat.number))


def stack_on_sitting(state: TableState, player_id: int, buy_in: Amount | None) -> int:
    """A player who sits down again can add to the money that they left with, but take none off."""
    table, earlier = state.row, state.last_seat_of(player_id)
    chosen = table.chip.chips(buy_in or 0)
    if earlier is None:
        return chosen or table.money
    return max(earlier.money, chosen if _may_add_on_return(table) else 0)


def buy_in_again(state: TableState, seat: Seat, total: int, now: datetime, by: str) -> list[Event]:
    if seat.money < total and _may_add_on_return(state.row):
        return bring_up_to(state, seat, total, now, by=by)
    kept = f"has the {state.row.chip.text(seat.money)} that they left with"
    return [] if seat.money == total else [post_notice(state, seat.name, kept, now)]


def make_pending_top_ups(state: TableState, now: datetime) -> list[Event]:
    events: list[Event] = []
    for seat in state.seats.values():
        if not (total := seat.top_up_to):
            continue
        if obstacle := _why_no_top_up(state, seat, total):
            notice = post_notice(state, seat.name, f"does not top up: {obstacle}", now)
            events += [_cancel_top_up(seat), notice]
        else:
            seat.top_up_to = None
            events += bring_up_to(state, seat, total, now)
    return events


def require_buyer(state: TableState, by: int | None, verb: str) -> Seat:
    seat = require_seated(state, by, verb)
    if not state.row.allows_rebuys:
        raise RefusedError("no_rebuy", "This table has no rebuys.")
    if has_dealt_last_game(state.row):
        message = f"The last {state.row.deal_noun} has been dealt, so nobody can add chips."
        raise RefusedError("no_rebuy", message)
    return seat


def bring_up_to(
    state: TableState, seat: Seat, total: int, now: datetime, *, by: str = ""
) -> list[Event]:
    """`by` is the name of the host, if the host approved it."""
    amount, is_rebuy, chip = total - seat.money, not seat.money, state.row.chip
    kind = LedgerEntry.Kind.REBUY if is_rebuy else LedgerEntry.Kind.TOP_UP
    add_money(state, seat, kind, amount, by=by)
    said = f"{'rebought for' if is_rebuy else 'topped up by'} {chip.text(amount)}"
    event = TableEvent(
        "rebuy" if is_rebuy else "top_up", seat=seat.number, amount=chip.dollars(amount)
    )
    return [event, post_notice(state, seat.name, said, now)]


def add_money(
    state: TableState, seat: Seat, kind: LedgerEntry.Kind, amount: int, *, by: str = ""
) -> None:
    """Changes a stack between hands, and leaves its player's net as it is."""
    had = seat.money
    seat.money += amount
    seat.brought += amount
    seat.rebought += amount
    seat.out_in_game, seat.out_with = (None, 0) if seat.money else (state.row.game_number, had)
    if not had:
        reconsider_posting(state, seat)
    seat.save()
    write_in_ledger(state, seat, kind, amount, by=by)


def write_in_ledger(
    state: TableState, seat: Seat, kind: LedgerEntry.Kind, amount: int, *, by: str = ""
) -> None:
    if amount:
        seat.ledger.create(kind=kind, amount=amount, by=by, game_number=state.row.game_number)


def _ask_host(state: TableState, seat: Seat, total: int, now: datetime) -> list[Event]:
    request = Request(
        seat.player_id,
        "top_up" if seat.money else "rebuy",
        seat.name,
        state.row.chip.dollars(total),
        is_program=seat.is_program,
    )
    return requests.ask(state, now, request)


def _may_add_on_return(table: Table) -> bool:
    return table.allows_rebuys and policy_of(table).has_top_ups


def _why_no_top_up(state: TableState, seat: Seat, total: int) -> str:
    if has_dealt_last_game(state.row):
        return "that was the last hand"
    if seat.status == Seat.Status.LEAVING:
        return "they are leaving"
    if not state.row.allows_rebuys:
        return "the host has turned rebuys off"
    if total > (most := state.row.buy_in_range[1]):
        return f"the max buy-in is now {state.row.chip.text(most)}"
    if not seat.money:  # a whole new buy-in is more than they agreed to
        return "they have lost their stack, and can choose to rebuy"
    return f"they have {state.row.chip.text(seat.money)} already" if seat.money >= total else ""


def _cancel_top_up(seat: Seat) -> Event:
    seat.top_up_to = None
    seat.save(update_fields=["top_up_to"])
    return TableEvent("top_up_cancelled", seat=seat.number)

"""Answers requests for a seat or for money, and carries each out as soon as it can be."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta

from games.engine import Amount, Event
from games.models import Request, Seat
from games.services.errors import InvalidError, RefusedError
from games.services.play.pacing import save_keeping_deadline
from games.services.players import buy_ins, requests, seat_links, seating
from games.services.players.chat import host_name, post_host_notice
from games.services.tables.permissions import require_host, require_newcomer
from games.services.tables.state import TableState

SEAT_HELD_FOR = timedelta(minutes=2)

_APPROVED = {"sit": "seat", "rebuy": "rebuy", "top_up": "top-up", "move": "move to another device"}


def approve(
    state: TableState,
    now: datetime,
    *,
    by: int | None,
    request: int,
    on: bool = True,
    amount: Amount | None = None,
) -> list[Event]:
    """`amount` replaces the one that was asked for. `on=False` also takes a name off the list."""
    require_host(state, by, "answer requests at")
    asked = next((each for each in requests.open_requests(state) if each.id == request), None)
    if asked is None or (on and not requests.awaits_host(state, asked)):
        message = "That request has been answered, changed or withdrawn."
        raise RefusedError("stale_request", message)
    if not on:
        declined = requests.close(state, asked, "declined", "The host declined your request.")
        return save_keeping_deadline(state, now, declined)
    if amount is not None:
        asked = _with_amount(state, asked, amount)
    buy_ins.require_buy_in(state.row, asked.amount)  # the range may have changed meanwhile
    asked = replace(asked, approved_by=host_name(state))
    notice = post_host_notice(state, f"approved {asked.name}'s {_APPROVED[asked.kind]}", now)
    requests.drop(state, asked)  # it joins the waiting list behind those who are on it already
    events = [requests.store(state, asked), notice]
    if _is_due(state, asked):
        events += _carry_out(state, asked, now)
    return save_keeping_deadline(state, now, *events)


def serve_requests(
    state: TableState, now: datetime, is_present: Callable[[int], bool]
) -> list[Event]:
    """Call it after every step, since any may free a seat or put an end to a request."""
    events: list[Event] = []
    for request in requests.open_requests(state):
        if obstacle := _obstacle(state, request):
            events.append(requests.close(state, request, "lapsed", obstacle))
        elif requests.awaits_host(state, request) or not _is_due(state, request):
            if request.held_until:
                events.append(requests.store(state, replace(request, held_until=None)))
        elif request.kind == "sit" and not is_present(request.player_id):
            events += _hold_seat(state, request, now)
        else:
            events += _carry_out(state, request, now)
    return save_keeping_deadline(state, now, *events) if events else []


def _with_amount(state: TableState, request: Request, amount: Amount) -> Request:
    chips, seat = buy_ins.require_buy_in(state.row, amount), state.seat_of(request.player_id)
    if request.kind == "move":
        raise InvalidError("a move to another device has no amount")
    if seat and (stack := state.stack_of(seat)) >= chips:
        raise InvalidError(f"{seat.name} has {state.row.chip.text(stack)} already")
    if request.kind == "sit":
        given = buy_ins.stack_on_sitting(state, request.player_id, amount)
        if given != chips:
            left_with = state.row.chip.text(given)
            raise InvalidError(f"{request.name} comes back with the {left_with} they left with")
    return replace(request, amount=state.row.chip.dollars(chips))


def _obstacle(state: TableState, request: Request) -> str:
    """Says why a request can no longer be met. It runs at every step, so it makes no query."""
    if state.row.is_finished:
        return "The table has ended."
    try:
        if request.kind == "sit":
            require_newcomer(state, request.player_id)
            seating.require_takes_newcomers(state.row)
            seating.require_may_sit(state, request.player_id, request.name)
        elif request.kind == "move":
            require_newcomer(state, request.player_id)
            seat_links.linked_seat(state, request.link_hash)
        else:
            _require_still_short(state, request)
    except RefusedError as refusal:
        return refusal.message
    return ""


def _require_still_short(state: TableState, request: Request) -> Seat:
    seat = buy_ins.require_buyer(state, request.player_id, "add chips at")
    chip, is_rebuy = state.row.chip, request.kind == "rebuy"
    if state.is_in_play(seat):
        return seat
    if not (is_rebuy or seat.money):  # a whole new buy-in is more than they asked for
        raise RefusedError("no_rebuy", "You have lost your stack, and can ask to rebuy.")
    if seat.money and (is_rebuy or chip.dollars(seat.money) >= (request.amount or 0)):
        raise RefusedError("no_rebuy", f"You have {chip.text(seat.money)} already.")
    return seat


def _is_due(state: TableState, request: Request) -> bool:
    """A newcomer waits for a seat, and a top-up for the end of the hand."""
    if request.kind == "sit":
        return requests.seats_open_to(state, request.player_id) > 0
    seat = state.seat_of(request.player_id)
    return not (seat and state.is_in_play(seat))


def _hold_seat(state: TableState, request: Request, now: datetime) -> list[Event]:
    """A phone that is locked closes its socket, so a friend gets some time to come back."""
    if request.held_until is None:
        until = (now + SEAT_HELD_FOR).timestamp()
        return [requests.store(state, replace(request, held_until=until))]
    if now.timestamp() < request.held_until:
        return []
    reason = "A seat was kept for you, but you were away. You can ask again."
    return [requests.close(state, request, "lapsed", reason)]


def _carry_out(state: TableState, request: Request, now: datetime) -> list[Event]:
    """Each of these services refuses before it changes anything."""
    try:
        if request.kind == "sit":
            events = seating.take_seat(state, request, now)
        elif request.kind == "move":
            events = seat_links.move_seat(state, request.player_id, request.link_hash, now)
        else:
            seat = _require_still_short(state, request)
            total = buy_ins.require_buy_in(state.row, request.amount)
            events = buy_ins.bring_up_to(state, seat, total, now, by=request.approved_by)
    except RefusedError as refusal:
        return [requests.close(state, request, "lapsed", refusal.message)]
    return [requests.drop(state, request), *events]

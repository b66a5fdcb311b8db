"""A table's list of requests, oldest first. `approvals` answers them and carries them out.

A request waits for the host, for a seat, or for both. Those that wait only for a seat are the
waiting list.
"""

from dataclasses import asdict, replace
from datetime import datetime
from typing import Literal

from games import limits
from games.engine import Event
from games.models import Request
from games.services.errors import RefusedError
from games.services.play.lineup import free_seats
from games.services.play.pacing import save_keeping_deadline
from games.services.tables.events import TableEvent
from games.services.tables.state import TableState


def all_requests(state: TableState) -> list[Request]:
    return [Request(**each) for each in state.row.requests]


def open_requests(state: TableState) -> list[Request]:
    return [each for each in all_requests(state) if not each.outcome]


def request_of(state: TableState, player_id: int | None) -> Request | None:
    return next((each for each in all_requests(state) if each.player_id == player_id), None)


def needs_approval(state: TableState, player_id: int | None) -> bool:
    return state.row.approves_buy_ins and not state.is_host(player_id)


def awaits_host(state: TableState, request: Request) -> bool:
    return not request.approved_by and needs_approval(state, request.player_id)


def waiting_list(state: TableState) -> list[Request]:
    seekers = [each for each in open_requests(state) if each.kind == "sit"]
    return [each for each in seekers if not awaits_host(state, each)]


def seats_open_to(state: TableState, player_id: int | None) -> int:
    """The free seats, less one for each person who is ahead of this player on the waiting list."""
    queue = [each.player_id for each in waiting_list(state)]
    ahead = queue.index(player_id) if player_id in queue else len(queue)
    return max(0, len(free_seats(state)) - ahead)


def ask(state: TableState, now: datetime, request: Request) -> list[Event]:
    """A guest has one request at a time. Asking again for the same thing changes nothing."""
    earlier = request_of(state, request.player_id)
    if earlier and earlier.outcome:
        drop(state, earlier)
        earlier = None
    if not (earlier or state.seat_of(request.player_id)):
        _require_room(state)
    if earlier and _is_repeat(request, earlier):
        return []  # with no update, which a program might answer by asking once more
    # A new id, so that the host cannot approve an amount that they have not seen.
    held_until = earlier.held_until if earlier else None
    request = replace(request, id=state.row.version + 1, held_until=held_until)
    return save_keeping_deadline(state, now, store(state, request))


def withdraw(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    request = request_of(state, by)
    if request is None:
        raise RefusedError("stale_request", "You have no request at this table.")
    return save_keeping_deadline(state, now, drop(state, request))


def store(state: TableState, request: Request) -> Event:
    """Puts a request in the place of its asker's earlier one or, if there is none, at the end."""
    by_asker = {each.player_id: each for each in all_requests(state)}
    return _write(state, list((by_asker | {request.player_id: request}).values()))


def close(
    state: TableState, request: Request, outcome: Literal["declined", "lapsed"], reason: str
) -> Event:
    drop(state, request)
    answered = [each for each in all_requests(state) if each.outcome]
    if len(answered) >= limits.REQUESTS_A_TABLE:
        drop(state, answered[0])
    return store(state, replace(request, outcome=outcome, reason=reason, held_until=None))


def drop(state: TableState, request: Request) -> Event:
    others = [each for each in all_requests(state) if each.player_id != request.player_id]
    return _write(state, others)


def _is_repeat(request: Request, earlier: Request) -> bool:
    return request == replace(earlier, id=0, approved_by="", held_until=None)


def _require_room(state: TableState) -> None:
    """Seated players are not counted, so that strangers cannot crowd out a rebuy."""
    strangers = [each for each in open_requests(state) if not state.seat_of(each.player_id)]
    if len(strangers) >= limits.REQUESTS_A_TABLE:
        message = f"{len(strangers)} people are waiting for a seat already. Try again later."
        raise RefusedError("table_full", message)


def _write(state: TableState, requests: list[Request]) -> Event:
    """The event goes to everybody, so it says nothing of who asked for what."""
    state.row.requests = [asdict(each) for each in requests]
    return TableEvent("request")

"""Who may give which command, and when. Each check refuses with a RefusedError."""

from games.models import Seat, Table
from games.services.errors import RefusedError
from games.services.tables.state import TableState
from games.services.validation import require_between

UNFINISHED = (Table.Status.WAITING, Table.Status.RUNNING, Table.Status.PAUSED)


def require_status(state: TableState, verb: str, *statuses: Table.Status) -> None:
    """With no statuses given, any table that has not finished will do."""
    if state.row.status not in (statuses or UNFINISHED):
        raise RefusedError("wrong_status", f"You cannot {verb} a table that is {state.row.status}.")


def require_host(state: TableState, by: int | None, verb: str, *statuses: Table.Status) -> None:
    if not state.is_host(by):
        raise RefusedError("not_host", f"Only the host can {verb} the table.")
    require_status(state, verb, *statuses)


def require_no_tournament(table: Table, verb: str) -> None:
    if table.tournament_id:
        message = f"You cannot {verb} one table of a tournament. Use the tournament's page."
        raise RefusedError("in_tournament", message)


def require_not_absent_host(state: TableState, seat: Seat, verb: str) -> None:
    if seat.player_id == state.row.absent_host_id:
        raise RefusedError("wrong_seat", f"A stand-in cannot {verb} the host, {seat.name}.")


def require_not_closing(state: TableState) -> None:
    if state.row.is_closing:
        message = f"The admin has closed the table, so it ends after this {state.row.deal_noun}."
        raise RefusedError("wrong_status", message)


def require_own_seat(state: TableState, by: int | None, verb: str, *statuses: Table.Status) -> Seat:
    seat = state.seat_of(by)
    if seat is None:
        raise RefusedError("not_seated", f"You need a seat to {verb} this table.")
    require_status(state, verb, *statuses)
    return seat


def require_seated(state: TableState, by: int | None, verb: str) -> Seat:
    """Returns the caller's seat, unless the caller is about to leave it."""
    return require_not_leaving(require_own_seat(state, by, verb))


def require_newcomer(state: TableState, by: int | None) -> int:
    """Returns the caller's id, if the caller may take a seat."""
    if by is None:
        message = "A seat needs a token or a cookie. In a browser, allow cookies and reload."
        raise RefusedError("unauthorized", message)
    require_status(state, "sit down at")
    if seat := state.seat_of(by):
        raise RefusedError("already_seated", f"You have seat {seat.number} already.")
    if state.has_removed(by):
        raise RefusedError("removed", "The host has removed you from this table.")
    return by


def require_taken(state: TableState, number: int) -> Seat:
    require_between("seat", number, 1, state.row.n_player)
    if number not in state.seats:
        raise RefusedError("wrong_seat", f"Seat {number} is empty.")
    return state.seats[number]


def require_guest(state: TableState, number: int) -> Seat:
    """Returns the seat with this number, if a person or a person's program has it."""
    seat = require_taken(state, number)
    return require_not_leaving(seat) if seat.is_program else require_person(state, number)


def require_person(state: TableState, number: int) -> Seat:
    seat = require_taken(state, number)
    if seat.is_bot:
        raise RefusedError("wrong_seat", f"Seat {number} is a bot's.")
    return require_not_leaving(seat)


def require_not_leaving(seat: Seat) -> Seat:
    if seat.status == Seat.Status.LEAVING:
        raise RefusedError("wrong_seat", f"{seat.name} is leaving when the cards are played out.")
    return seat

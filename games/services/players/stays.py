"""The beginning and the end of a stay, with its money written in the ledger."""

from datetime import datetime

from games.engine import Event
from games.formats.names import name_key
from games.models import LedgerEntry, Seat
from games.services.errors import RefusedError
from games.services.play.lineup import free_seats, has_dealt_last_game, is_closed_to_newcomers
from games.services.players.chat import tell_table
from games.services.players.missed_blinds import owed_on_sitting
from games.services.tables.events import Leaving, SatDown, StoodUp
from games.services.tables.state import TableState
from games.services.validation import require_between


def require_free_seat(state: TableState, wanted: int | None) -> int:
    if is_closed_to_newcomers(state.row):
        raise RefusedError("table_locked", "This sit-and-go has started, so nobody can join it.")
    if has_dealt_last_game(state.row):
        raise RefusedError("table_locked", "The last game has been dealt, so nobody can join.")
    free = free_seats(state)
    if wanted is not None:
        require_between("seat", wanted, 1, state.row.n_player)
        if wanted not in free:
            raise RefusedError("seat_taken", f"Seat {wanted} is taken.")
        return wanted
    if not free:
        raise RefusedError("table_full", "Every seat is taken.")
    return free[0]


def is_name_taken(state: TableState, name: str, *, except_by: Seat | None = None) -> bool:
    others = [seat for seat in state.everybody if seat.is_in_standings and seat is not except_by]
    return name_key(name) in {name_key(seat.name) for seat in others}


def unused_name(state: TableState, stem: str, number: int) -> str:
    while is_name_taken(state, f"{stem} {number}"):
        number += 1
    return f"{stem} {number}"


def begin_stay(
    state: TableState, seat: Seat, now: datetime, earlier: Seat | None = None
) -> list[Event]:
    """Stores a new seat, which is dealt in from the next game."""
    knocked_out = state.seats.get(seat.number)
    gave_way = "is out of money, and a newcomer takes the seat"
    events = end_stay(state, knocked_out, now, gave_way) if knocked_out else []
    seat.table_id = state.row.pk
    seat.first_game = state.row.game_number + 1
    seat.big_blind_owed = owed_on_sitting(state, seat.number, earlier)
    if earlier and earlier.small_blind_owed:
        seat.small_blind_owed = (
            seat.big_blind_owed if seat.owes_big_blind else earlier.small_blind_owed
        )
    seat.save()
    state.seats = dict(sorted((state.seats | {seat.number: seat}).items()))
    write_in_ledger(state, seat, LedgerEntry.Kind.BUY_IN, seat.money)
    return [*events, SatDown(seat.number), tell_table(state, seat.name, "sat down", now)]


def give_up_seat(state: TableState, seat: Seat, now: datetime) -> list[Event]:
    """At once or, for a player who holds cards, when the game is over. Bets stay in the pot."""
    if not state.is_in_play(seat):
        return end_stay(state, seat, now)
    seat.status, seat.left_at = Seat.Status.LEAVING, now
    seat.save()
    return [Leaving(seat.number)]


def end_stay(
    state: TableState, seat: Seat, now: datetime, how: str = "left the table"
) -> list[Event]:
    played_to_end = seat.status != Seat.Status.LEAVING and has_dealt_last_game(state.row)
    seat.status, seat.left_at = Seat.Status.LEFT, seat.left_at or now
    seat.has_played = seat.was_ever_dealt_in()
    # To leave a sit-and-go early is to take the lowest open place.
    if state.row.is_sit_and_go and seat.has_played and not played_to_end:
        seat.out_in_game = seat.out_in_game or state.row.game_number
    seat.save()
    state.departed.append(state.seats.pop(seat.number))
    write_in_ledger(state, seat, LedgerEntry.Kind.CASH_OUT, seat.money)
    how = "was removed by the host" if seat.is_barred else how
    return [StoodUp(seat.number), tell_table(state, seat.name, how, now)]


def let_leavers_go(state: TableState, now: datetime) -> list[Event]:
    leaving = [seat for seat in state.seats.values() if seat.status == Seat.Status.LEAVING]
    return [event for seat in leaving for event in end_stay(state, seat, now)]


def write_in_ledger(state: TableState, seat: Seat, kind: LedgerEntry.Kind, amount: int) -> None:
    if amount:
        seat.ledger.create(kind=kind, amount=amount, game_number=state.row.game_number)

"""Who owes a big blind at a Hold'em table, and whether they will post it or wait for it."""

from games.engine import GameRecord, HoldemSetup, Latecomers, Setup
from games.models import Seat
from games.services.lineup import ready_seats
from games.services.state import TableState

Owed = Seat.Owed


def latecomers(state: TableState) -> Latecomers:
    def seats_with(owed: Seat.Owed) -> set[int]:
        return {number for number, seat in state.seats.items() if seat.big_blind_owed == owed}

    return Latecomers(seats_with(Owed.POST), seats_with(Owed.WAIT), seats_with(Owed.JUST_PAID))


def owed_on_sitting(state: TableState, number: int, earlier: Seat | None = None) -> str:
    """Standing up and sitting down between two deals neither dodges a big blind nor costs one."""
    setup, latest = state.record and state.record.setup, state.row.game_number
    if not isinstance(setup, HoldemSetup):
        return ""
    if earlier:
        was_dealt_in = earlier.hands.filter(game__number=latest).exists()
        came_since = earlier.first_game > latest
        was_big_blind = was_dealt_in and earlier.number == setup.positions.big_blind
        if was_big_blind or (came_since and earlier.big_blind_owed == Owed.JUST_PAID):
            return Owed.JUST_PAID
        if (was_dealt_in or came_since) and earlier.number == number:
            return earlier.big_blind_owed
    return _cheaper_way_in(state, number)


def reconsider_way_in(state: TableState, seat: Seat) -> None:
    """For a player who is ready again, now that the big blind is elsewhere."""
    if seat.big_blind_owed == Owed.POST:
        seat.big_blind_owed = _cheaper_way_in(state, seat.number)


def note_who_owes(state: TableState, game: GameRecord, last: Setup | None) -> None:
    """After a deal: those in it have paid, and those whom the big blind has passed have not."""
    dealt_in = game.players_by_seat
    for seat in state.seats.values():
        owed = seat.big_blind_owed
        if seat.number in dealt_in:
            owed = ""
        elif owed in ("", Owed.JUST_PAID):
            owed = Owed.POST if game.setup.passes_over(seat.number, last) else ""
        if owed != seat.big_blind_owed:
            seat.big_blind_owed = owed
            seat.save(update_fields=["big_blind_owed"])


def _cheaper_way_in(state: TableState, number: int) -> str:
    """To post just before the big blind comes would be to pay it twice running."""
    ready = {number, *(seat.number for seat in ready_seats(state))}
    setup = state.record and state.record.setup
    is_near = isinstance(setup, HoldemSetup) and number in setup.next_big_blinds(ready)
    return Owed.WAIT if is_near else Owed.POST

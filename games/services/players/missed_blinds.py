"""Who owes a blind, and whether they post it or wait for the big blind."""

from games.engine import GameRecord, Latecomers, Setup
from games.models import LedgerEntry, Seat
from games.services.play.lineup import ready_seats
from games.services.tables.state import TableState

Owed = Seat.Owed


def latecomers(state: TableState) -> Latecomers:
    seats = state.seats.values()
    return Latecomers(
        posting={seat.number for seat in seats if seat.big_blind_owed == Owed.POST},
        waiting={
            seat.number
            for seat in seats
            if Owed.WAIT in (seat.big_blind_owed, seat.small_blind_owed)
        },
        just_paid={seat.number for seat in seats if seat.big_blind_owed == Owed.JUST_PAID},
        missed_small_blind={
            seat.number
            for seat in seats
            if seat.small_blind_owed or seat.big_blind_owed == Owed.JUST_PAID
        },
    )


def set_blinds_owed_on_sitting(state: TableState, seat: Seat, earlier: Seat | None) -> None:
    """`earlier` is the player's previous session at this table, if they had one."""
    seat.big_blind_owed = _big_blind_owed(state, seat.number, earlier)
    if earlier and (owed := earlier.small_blind_owed):
        seat.small_blind_owed = seat.big_blind_owed if seat.owes_big_blind else owed


def _big_blind_owed(state: TableState, number: int, earlier: Seat | None) -> str:
    """Standing up and sitting down between two deals neither dodges a big blind nor costs one."""
    game = state.record
    if not (game and game.rules.has_blinds) or state.row.is_sit_and_go:
        return ""
    if earlier:
        latest = _latest_with_blinds(state, game)
        was_dealt_in = earlier.hand_in(latest).exists()
        came_since = earlier.first_game > latest
        was_big_blind = was_dealt_in and game.setup.had_big_blind(earlier.number)
        if was_big_blind or (came_since and earlier.big_blind_owed == Owed.JUST_PAID):
            return Owed.JUST_PAID
        left_since = earlier.ledger.filter(kind=LedgerEntry.Kind.CASH_OUT, game_number__gte=latest)
        if earlier.number == number and (was_dealt_in or came_since or left_since.exists()):
            return earlier.big_blind_owed
    return _post_or_wait(state, number)


def _latest_with_blinds(state: TableState, latest: GameRecord) -> int:
    """The number of the last deal that moved the blinds. They stand still for a bomb pot."""
    if not latest.setup.is_bomb_pot:
        return latest.number
    games = state.row.games.filter(is_bomb_pot=False).order_by("-number")
    return games.values_list("number", flat=True).first() or 0


def choose_post_or_wait(seat: Seat, way: str) -> None:
    """The choice applies to both blinds, if the player owes both."""
    if seat.owes_big_blind:
        seat.big_blind_owed = way
    if seat.small_blind_owed:
        seat.small_blind_owed = way


def reconsider_posting(state: TableState, seat: Seat) -> None:
    """Chooses again for a player who comes back or rebuys, as the big blind has moved since."""
    if seat.big_blind_owed == Owed.POST:
        choose_post_or_wait(seat, _post_or_wait(state, seat.number))


def update_owed_blinds(state: TableState, game: GameRecord, last: Setup | None) -> None:
    """After a deal, its players owe nothing. An absent player owes each blind that passed them."""
    dealt_in = game.players_by_seat
    for seat in state.seats.values():
        owed = ("", "") if seat.number in dealt_in else _owed_by_absent(seat, game.setup, last)
        if owed != (seat.big_blind_owed, seat.small_blind_owed):
            seat.big_blind_owed, seat.small_blind_owed = owed
            seat.save(update_fields=["big_blind_owed", "small_blind_owed"])


def _owed_by_absent(seat: Seat, setup: Setup, last: Setup | None) -> tuple[str, str]:
    """Returns how the big and the small blind are owed. A newcomer never owes the small blind."""
    big, small = seat.big_blind_owed if seat.owes_big_blind else "", seat.small_blind_owed
    way = big or small or Owed.POST
    is_passed = setup.passes_over(seat.number, last)
    # The small blind follows the big blind past a seat, however soon its player is back.
    misses_small = is_passed or (last is not None and last.had_big_blind(seat.number))
    if seat.big_blind_owed == Owed.JUST_PAID or (misses_small and seat.was_ever_dealt_in()):
        small = way
    return way if is_passed else big, small


def _post_or_wait(state: TableState, number: int) -> str:
    """A player whose big blind is near waits for it, or they would pay it twice in a row."""
    ready = {number, *(seat.number for seat in ready_seats(state))}
    is_near = state.record and number in state.record.setup.next_big_blinds(ready)
    return Owed.WAIT if is_near else Owed.POST

"""Seating players, and moving them so that the tables stay few and even."""

from collections.abc import Sequence

from games.formats.names import MAX_NAME_LENGTH
from games.models import Entry, LedgerEntry, Seat, Table
from games.services import fast_sql
from games.services.players.seating import begin_session, close_session
from games.services.tables.events import TableEvent
from games.services.tables.state import TableState
from games.services.tournaments.floor import Floor
from games.services.tournaments.settings import table_like
from games.tournaments.seating import Layout, draw, tables_needed

Move = Entry.Move

_CARRIED_OVER = (
    *("entry_id", "player_id", "name", "strategy", "is_program"),
    *("status", "money", "time_bank", "time_outs", "is_muted"),
)


def seat_the_field(floor: Floor, entries: Sequence[Entry]) -> None:
    time_bank = table_like(floor.row).time_bank
    seats = [_first_seat(entry, floor.row.money, time_bank) for entry in entries]
    for drawn in draw(seats, floor.row.seats, floor.random):
        _open_table(floor, drawn)


def seat_latecomer(floor: Floor, entry: Entry) -> None:
    """If every seat is taken they open a table, and the others send them company."""
    table = _smallest_table(floor)
    seat = _first_seat(entry, floor.row.money, table.row.time_bank)
    if len(table.seats) == floor.row.seats:
        _open_table(floor, {floor.random.randint(1, floor.row.seats): seat})
    else:
        number = _seat_of_last_big_blind(table, entry) or _layout(table).random_seat(floor.random)
        _sit(floor, table, number, seat)


def rearrange(floor: Floor) -> None:
    """Only a table that is between hands gives up players, but any table can take them in."""
    row = floor.row
    if is_final_table_due(floor):
        if floor.is_quiet:
            _draw_final_table(floor)
        return
    while floor.waits and tables_needed(row.players_left, row.seats) < len(row.table_sizes):
        _break_up(floor, min(floor.waiting_tables(), key=_size))
    for table in sorted(floor.waiting_tables(), key=_size, reverse=True):
        _balance(floor, table)


def is_final_table_due(floor: Floor) -> bool:
    return len(floor.row.table_sizes) > 1 and floor.row.players_left <= floor.row.seats


def close_table(floor: Floor, table: TableState, ending: Table.Ending) -> None:
    table.row.status, table.row.ending = Table.Status.FINISHED, ending
    table.row.finished_at, table.row.failure = floor.now, ""
    floor.set_wait(table, "")
    floor.record(table, TableEvent("finish"))


def forget_departed_bots(table: TableState) -> None:
    """As `load_table` does, so that a table costs no more after many have passed through it."""
    table.departed = [seat for seat in table.departed if not seat.is_built_in]


def _balance(floor: Floor, table: TableState) -> None:
    while _size(table) - min(floor.row.table_sizes.values()) >= 2:
        smaller = _smallest_table(floor)
        if (number := _layout(smaller).balancing_seat()) is None:
            return
        mover = table.seats[_layout(table).next_big_blind]
        _sit(floor, smaller, number, _get_up(floor, table, mover, Move.BALANCE))


def _break_up(floor: Floor, table: TableState) -> None:
    movers = _empty(floor, table, Move.TABLE_BROKEN)
    for mover in floor.random.sample(movers, len(movers)):
        smallest = _smallest_table(floor)
        _sit(floor, smallest, _layout(smallest).random_seat(floor.random), mover)


def _draw_final_table(floor: Floor) -> None:
    tables = floor.all_tables()
    finalists = [mover for table in tables for mover in _empty(floor, table, Move.FINAL_TABLE)]
    (drawn,) = draw(finalists, floor.row.seats, floor.random)
    _open_table(floor, drawn, "final table")
    floor.announce("The final table", f"is drawn, with {len(finalists)} players")


def _empty(floor: Floor, table: TableState, why: Move) -> list[Seat]:
    movers = [_get_up(floor, table, seat, why) for seat in list(table.seats.values())]
    close_table(floor, table, Table.Ending.BROKEN)
    return movers


def _get_up(floor: Floor, table: TableState, seat: Seat, why: Move) -> Seat:
    """Ends a player's session, and returns the unsaved seat that they take to their next table."""
    moving = Seat(brought=seat.money, **{name: getattr(seat, name) for name in _CARRIED_OVER})
    Entry.objects.filter(seats=seat).update(last_move=why)
    floor.record(table, *close_session(table, seat, floor.now, f"was moved {why.label}"))
    forget_departed_bots(table)
    return moving


def _sit(floor: Floor, table: TableState, number: int, seat: Seat) -> None:
    seat.number = number
    floor.record(table, *begin_session(table, seat, floor.now))


def _open_table(floor: Floor, seats: dict[int, Seat], label: str = "") -> None:
    tournament, row = floor.row, table_like(floor.row)
    tournament.n_tables += 1
    suffix = f", {label or f'table {tournament.n_tables}'}"
    row.name = tournament.name[: MAX_NAME_LENGTH - len(suffix)] + suffix
    row.tournament, row.number = tournament, tournament.n_tables
    row.club_id = tournament.club_id
    row.host_id, row.maker, row.status = tournament.host_id, tournament.maker, tournament.status
    row.save(force_insert=True)
    for number, seat in seats.items():
        seat.table, seat.number = row, number
    fast_sql.insert(list(seats.values()))
    buy_in = LedgerEntry.Kind.BUY_IN
    fast_sql.insert(
        [LedgerEntry(seat=s, kind=buy_in, amount=s.money, game_number=0) for s in seats.values()]
    )
    floor.record(floor.table(row.pk), TableEvent("start"))


def _first_seat(entry: Entry, stack: int, time_bank: float) -> Seat:
    return Seat(
        entry=entry,
        player_id=entry.player_id,
        name=entry.name,
        strategy=entry.strategy,
        is_program=entry.is_program,
        is_muted=entry.is_muted,
        brought=stack,
        money=stack,
        time_bank=time_bank,
    )


def _seat_of_last_big_blind(table: TableState, entry: Entry) -> int | None:
    """Somebody who busts in the big blind and is back at once must not pay it again next door."""
    layout = _layout(table)
    if not layout.latest or (number := layout.latest.big_blind) in table.seats:
        return None
    own = [seat for seat in table.departed if seat.entry_id == entry.pk and seat.number == number]
    return number if any(seat.out_in_game == table.row.game_number for seat in own) else None


def _smallest_table(floor: Floor) -> TableState:
    sizes = floor.row.table_sizes
    fewest = min(sizes.values())
    return floor.table(floor.random.choice([each for each in sizes if sizes[each] == fewest]))


def _layout(table: TableState) -> Layout:
    latest = table.record.setup.positions if table.record else None
    return Layout(table.row.n_player, list(table.seats), latest)


def _size(table: TableState) -> int:
    return len(table.seats)

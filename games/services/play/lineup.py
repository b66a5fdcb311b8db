"""Who plays the next game, and whether there is one."""

from games.models import Seat, Table
from games.services.tables.settings import MAX_LIVE_GAMES
from games.services.tables.state import TableState


def ready_seats(state: TableState) -> list[Seat]:
    """In a sit-and-go, sitting out is no way round the blinds."""
    return _contenders(state) if state.row.is_sit_and_go else _eager(state)


def is_closed_to_newcomers(table: Table) -> bool:
    return table.is_sit_and_go and table.status != Table.Status.WAITING


def has_dealt_last_game(table: Table) -> bool:
    return table.is_last_game or table.game_number >= (table.n_games or MAX_LIVE_GAMES)


def is_out(state: TableState, seat: Seat) -> bool:
    """With $0 and no rebuy. They are still shown, until a newcomer needs the seat."""
    return not seat.money and (seat.is_built_in or not state.row.allows_rebuys)


def empty_seats(state: TableState) -> list[int]:
    return [number for number in range(1, state.row.n_player + 1) if number not in state.seats]


def free_seats(state: TableState) -> list[int]:
    """The empty ones first."""
    if is_closed_to_newcomers(state.row):
        return []
    return empty_seats(state) + [
        seat.number for seat in state.seats.values() if is_out(state, seat)
    ]


def ending_of(state: TableState) -> Table.Ending | None:
    """Between games: why the table is over. One that players only walked away from waits."""
    table, last_game = state.row, state.record
    if table.game_number >= (table.n_games or MAX_LIVE_GAMES):
        return Table.Ending.ALL_GAMES_PLAYED
    if table.is_last_game:
        return Table.Ending.ENDED_BY_HOST
    if table.is_sit_and_go:
        return Table.Ending.ONE_PLAYER_LEFT if len(_contenders(state)) < 2 else None
    beaten = [seat for seat in state.everybody if seat.out_in_game == table.game_number]
    survivors = [player for player in last_game.players if player.money] if last_game else []
    if beaten and len(survivors) < 2 and len(_contenders(state)) < 2:
        return Table.Ending.ONE_PLAYER_LEFT
    return Table.Ending.NO_PEOPLE_LEFT if _has_guest(beaten) and _is_left_to_bots(state) else None


def is_waiting_for_players(state: TableState) -> bool:
    is_under_way = state.row.status in (Table.Status.RUNNING, Table.Status.PAUSED)
    if not is_under_way or state.is_mid_game or ending_of(state):
        return False
    all_guests_sit_out = _has_guest(_contenders(state)) and not _has_guest(_eager(state))
    return len(ready_seats(state)) < 2 or all_guests_sit_out or _is_left_to_bots(state)


def _eager(state: TableState) -> list[Seat]:
    seats = state.seats.values()
    return [seat for seat in seats if seat.status == Seat.Status.PLAYING and seat.money]


def _contenders(state: TableState) -> list[Seat]:
    staying = [seat for seat in state.seats.values() if seat.status != Seat.Status.LEAVING]
    return [seat for seat in staying if not is_out(state, seat)]


def _is_left_to_bots(state: TableState) -> bool:
    """Built-ins play a table out if it has an end. Without one, they would play on for nobody."""
    has_end = state.row.n_games is not None or state.row.is_sit_and_go
    return not has_end and _has_guest(state.everybody) and not _has_guest(_contenders(state))


def _has_guest(seats: list[Seat]) -> bool:
    return not all(seat.is_built_in for seat in seats)

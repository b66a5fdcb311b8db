"""Who plays the next game, and whether there is one."""

from collections.abc import Collection

from games.engine import GameRecord
from games.models import Seat, Table
from games.models.settings import MAX_LIVE_GAMES
from games.services.tables.policies import policy_of
from games.services.tables.state import TableState


def ready_seats(state: TableState) -> list[Seat]:
    """The seats that can be dealt in to the next game."""
    return _contenders(state) if policy_of(state.row).blinds_off_absentees else _sitting_in(state)


def is_closed_to_newcomers(table: Table) -> bool:
    return not policy_of(table).has_late_entry and table.status != Table.Status.WAITING


def has_dealt_last_game(table: Table) -> bool:
    return table.is_last_game or table.game_number >= (table.n_games or MAX_LIVE_GAMES)


def is_out(state: TableState, seat: Seat) -> bool:
    """Whether the player has $0 and cannot rebuy. They keep the seat until a newcomer needs it."""
    return not seat.money and (seat.is_built_in or not state.row.allows_rebuys)


def empty_seats(state: TableState) -> list[int]:
    """Excludes the seats that the host is taking away after this hand."""
    table = state.row
    n_seats = min(table.n_player, table.pending_settings.get("n_player", table.n_player))
    return [number for number in range(1, n_seats + 1) if number not in state.seats]


def free_seats(state: TableState) -> list[int]:
    """The seats that a newcomer may take: first the empty ones, then those of busted players."""
    if is_closed_to_newcomers(state.row):
        return []
    busted = [seat.number for seat in state.seats.values() if is_out(state, seat)]
    return empty_seats(state) + busted


def ending_of(state: TableState) -> Table.Ending | None:
    """Between games, says why the table is over, or returns None if it goes on."""
    table = state.row
    if table.game_number >= (table.n_games or MAX_LIVE_GAMES):
        return Table.Ending.ALL_GAMES_PLAYED
    if table.is_last_game:
        return Table.Ending.ENDED_BY_HOST
    busted = [seat for seat in state.everybody if seat.out_in_game == table.game_number]
    if len(_contenders(state)) < 2 and policy_of(table).ends_with_one_left(state.record, busted):
        return Table.Ending.ONE_PLAYER_LEFT
    return Table.Ending.NO_PEOPLE_LEFT if _has_guest(busted) and _is_left_to_bots(state) else None


def is_waiting_for_players(state: TableState) -> bool:
    if state.row.tournament_id:
        return bool(state.row.director_wait) and len(state.seats) < 2
    is_under_way = state.row.status in (Table.Status.RUNNING, Table.Status.PAUSED)
    if not is_under_way or state.is_mid_game or ending_of(state):
        return False
    all_guests_sit_out = _has_guest(_contenders(state)) and not _has_guest(_sitting_in(state))
    return len(ready_seats(state)) < 2 or all_guests_sit_out or _is_left_to_bots(state)


def is_solo(game: GameRecord, dealt_in: Collection[Seat]) -> bool:
    """Whether one person plays against built-in bots alone. The bots show their cards later."""
    built_ins = sum(seat.is_built_in for seat in dealt_in)
    return built_ins == len(game.players) - 1 and not all(seat.is_bot for seat in dealt_in)


def _sitting_in(state: TableState) -> list[Seat]:
    seats = state.seats.values()
    return [seat for seat in seats if seat.status == Seat.Status.PLAYING and seat.money]


def _contenders(state: TableState) -> list[Seat]:
    """The players who are neither leaving nor out. Some of them may be sitting out."""
    staying = [seat for seat in state.seats.values() if seat.status != Seat.Status.LEAVING]
    return [seat for seat in staying if not is_out(state, seat)]


def _is_left_to_bots(state: TableState) -> bool:
    """Whether the guests have all gone from an endless table, so bots would play for nobody."""
    has_end = state.row.n_games is not None or policy_of(state.row).plays_to_a_winner
    return not has_end and _has_guest(state.everybody) and not _has_guest(_contenders(state))


def _has_guest(seats: list[Seat]) -> bool:
    return not all(seat.is_built_in for seat in seats)

"""What changes from deal to deal: straddles, bomb pots and a rotation's orbit."""

from datetime import datetime

from games.engine import Event, GameRecord, Options
from games.models import Table
from games.models.declaration import CASH
from games.models.settings import BOMB_POT_BIG_BLINDS
from games.services.errors import RefusedError
from games.services.play.lineup import has_dealt_last_game
from games.services.play.pacing import save_keeping_deadline
from games.services.players.chat import post_host_notice
from games.services.tables.events import TableEvent
from games.services.tables.permissions import require_host, require_seated
from games.services.tables.state import TableState


def next_options(state: TableState) -> Options:
    table = state.row
    seats = state.seats.values() if table.allows_straddles else ()
    return Options(
        straddlers={seat.number for seat in seats if seat.straddles},
        bomb_pot_ante=next_bomb_pot_ante(table),
        double_board=table.has_double_board,
        runs_twice=table.run_twice == Table.RunTwice.ALWAYS,
        allows_rabbit=table.allows_rabbit,
    )


def next_bomb_pot_ante(table: Table) -> int:
    """0 unless the next game is a bomb pot."""
    is_due = table.bomb_pot_every and (table.game_number + 1) % table.bomb_pot_every == 0
    if not (table.big_blind and (is_due or table.is_bomb_pot_called)):
        return 0
    return table.bomb_pot_ante or BOMB_POT_BIG_BLINDS * table.big_blind


def count_deal(table: Table, game: GameRecord) -> None:
    """An orbit lasts as many games as there were players in its first."""
    table.is_bomb_pot_called = False
    if table.rotation:
        table.orbit_games_left = (table.orbit_games_left or len(game.players)) - 1
        table.orbit += not table.orbit_games_left


def straddle(state: TableState, now: datetime, *, by: int | None, on: bool) -> list[Event]:
    seat = require_seated(state, by, "straddle at")
    if on and not state.row.allows_straddles:
        raise RefusedError("not_allowed", "This table has no straddles.")
    seat.straddles = on
    seat.save(update_fields=["straddles"])
    return save_keeping_deadline(state, now, TableEvent("straddle", seat=seat.number, on=on))


def call_bomb_pot(state: TableState, now: datetime, *, by: int | None, on: bool) -> list[Event]:
    require_host(state, by, "call a bomb pot at")
    if state.row.kind != CASH:
        raise RefusedError("not_allowed", "Only a cash game has bomb pots.")
    if has_dealt_last_game(state.row):
        raise RefusedError("not_allowed", "The last hand has been dealt.")
    events: list[Event] = [TableEvent("bomb_pot", on=on)]
    if on != state.row.is_bomb_pot_called:  # a second tap is not announced again
        said = "made the next hand a bomb pot" if on else "called the bomb pot off"
        events.append(post_host_notice(state, said, now))
    state.row.is_bomb_pot_called = on
    return save_keeping_deadline(state, now, *events)

"""A practice table: one person against built-in bots, in a cash game with rebuys and no end."""

from datetime import datetime

from games.engine import Event
from games.models import Seat
from games.services.play.lineup import has_dealt_last_game
from games.services.players.buy_ins import bring_up_to
from games.services.tables.policies import policy_of
from games.services.tables.state import TableState


def top_up_bots(state: TableState, now: datetime) -> list[Event]:
    """After a hand, a bot with under half of the starting stack gets a whole one again."""
    if not _is_practice(state) or has_dealt_last_game(state.row):
        return []
    stack, events = state.row.money, []
    for seat in state.seats.values():
        if seat.is_built_in and seat.status == Seat.Status.PLAYING and 2 * seat.money < stack:
            events += bring_up_to(state, seat, stack, now)
    return events


def _is_practice(state: TableState) -> bool:
    """With a second guest, the money is between people, and bots must not add to it."""
    table = state.row
    buys_freely = table.allows_rebuys and not table.approves_buy_ins
    if table.n_games or not (buys_freely and policy_of(table).has_top_ups):
        return False
    guests = [seat for seat in state.seats.values() if not seat.is_built_in]
    return len(guests) == 1 and not guests[0].is_program

"""Who is ahead at a table."""

import math
from collections.abc import Iterable

from games.models import Seat, Table


def places(table: Table, stays: Iterable[Seat]) -> dict[Seat, int]:
    """Places after the last finished game, best first. Players who are level share one."""
    if table.is_from_arena:
        return {}  # its games are picked extremes, and its run has the ranking

    def standing(seat: Seat) -> tuple[float, ...]:
        if table.is_sit_and_go:
            # Of those knocked out by one game, whoever began it with more finishes higher.
            # Of those who walk away with money before the next, whoever goes last does.
            has_given_up = seat.out_in_game and seat.money
            gave_up_at = seat.left_at.timestamp() if seat.left_at and has_given_up else 0
            return seat.out_in_game or math.inf, gave_up_at, seat.money, seat.out_with
        # Buy-ins differ in a cash game. Elsewhere only rebuys have to be left out.
        money = seat.net if table.format == Table.Format.CASH else seat.money - seat.rebought
        return money, seat.out_in_game or 0

    seats = sorted((seat for seat in stays if seat.is_in_standings), key=standing, reverse=True)
    best_first = list(map(standing, seats))
    return {seat: best_first.index(standing(seat)) + 1 for seat in seats}

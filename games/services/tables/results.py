"""The order in which a table's players stand, and what each of them has won."""

from collections.abc import Iterable

from games.models import Seat, Table
from games.services.tables.policies import policy_of
from games.tournaments.places import ranked
from games.tournaments.prizes import awards, prizes


def ranking(table: Table, seats: Iterable[Seat]) -> list[list[Seat]]:
    """Groups of tied players, best first."""
    return ranked((seat for seat in seats if seat.is_in_standings), policy_of(table).standing)


def winnings(table: Table, seats: Iterable[Seat]) -> dict[Seat, int]:
    """What each player takes home if play stops now: their stack or, with payouts, their prize."""
    players = [seat for seat in seats if seat.is_in_standings]
    if not table.payouts:
        return {seat: seat.money for seat in players}
    ladder = prizes(sum(seat.brought for seat in players), tuple(table.payouts[: len(players)]))
    return {seat: prize for seat, _, prize in awards(ranking(table, players), ladder)}

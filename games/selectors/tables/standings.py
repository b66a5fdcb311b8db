"""Who is ahead at a table, and the money that came to it and left it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from games.formats.record import Json
from games.models import LedgerEntry, Seat, Table
from games.review.settling import Payment, payments

LEDGER_PAGE_SIZE = 500


def places(table: Table, seats: Iterable[Seat]) -> dict[Seat, int]:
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

    seats = sorted((seat for seat in seats if seat.is_in_standings), key=standing, reverse=True)
    best_first = list(map(standing, seats))
    return {seat: best_first.index(standing(seat)) + 1 for seat in seats}


@dataclass(frozen=True)
class BalanceSheet:
    """As of the last finished game. Money that is still at the table counts as cashed out."""

    seats: list[Seat]

    @property
    def bought_in(self) -> int:
        return sum(seat.brought for seat in self.seats)

    @property
    def cashed_out(self) -> int:
        return sum(seat.money for seat in self.seats)

    @property
    def net(self) -> int:
        return self.cashed_out - self.bought_in

    @property
    def payments(self) -> list[Payment]:
        return payments((seat.name, seat.net) for seat in self.seats)


def balance_sheet(table: Table) -> BalanceSheet:
    seats = [seat for seat in table.seats.all() if seat.is_in_standings]
    return BalanceSheet(sorted(seats, key=lambda seat: -seat.net))


def ledger_after(*, table: Table, after: int) -> list[Json]:
    """Oldest first. `after` is how many entries to pass over."""
    entries = LedgerEntry.objects.filter(seat__table=table).select_related("seat").order_by("pk")
    return [
        {
            "number": number,
            "game": entry.game_number,
            "name": entry.seat.name,
            "kind": entry.kind,
            "amount": entry.amount,
        }
        for number, entry in enumerate(entries[after : after + LEDGER_PAGE_SIZE], start=after + 1)
    ]

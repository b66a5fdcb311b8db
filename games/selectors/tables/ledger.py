"""The money that came to a table and left it."""

from dataclasses import dataclass

from games.formats.record import Json
from games.models import LedgerEntry, Seat, Table
from games.review.settling import Payment, payments

PAGE_SIZE = 500


@dataclass(frozen=True)
class BalanceSheet:
    """As of the last finished game. Money that is still at the table counts as cashed out."""

    stays: list[Seat]

    @property
    def bought_in(self) -> int:
        return sum(stay.brought for stay in self.stays)

    @property
    def cashed_out(self) -> int:
        return sum(stay.money for stay in self.stays)

    @property
    def net(self) -> int:
        return self.cashed_out - self.bought_in

    @property
    def payments(self) -> list[Payment]:
        return payments((stay.name, stay.net) for stay in self.stays)


def balance_sheet(table: Table) -> BalanceSheet:
    stays = [stay for stay in table.seats.all() if stay.is_in_standings]
    return BalanceSheet(sorted(stays, key=lambda stay: -stay.net))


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
        for number, entry in enumerate(entries[after : after + PAGE_SIZE], start=after + 1)
    ]

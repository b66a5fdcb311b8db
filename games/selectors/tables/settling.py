"""Settling up: what each player brought and has, and who pays whom.

Finding the fewest payments is a search, so this is for pages and never for the dealer's views.
"""

from dataclasses import dataclass
from functools import cached_property

from games.engine import Chip
from games.models import Seat, Table
from games.review.settle_up import Payment, among_themselves, payments
from games.services.tables.results import winnings


@dataclass(frozen=True)
class Line:
    """One row of the sheet, as people read it."""

    name: str
    bought_in: str
    stack: str
    net: str


@dataclass(frozen=True)
class BalanceSheet:
    """It stands as of the last finished hand. Stacks that are in play count as cashed out."""

    table: Table
    winnings: dict[Seat, int]

    @property
    def seats(self) -> list[Seat]:
        return sorted(self.winnings, key=lambda seat: (-self._net(seat), seat.name))

    @property
    def holding(self) -> str:
        """What the players' winnings are."""
        return "prize" if self.table.payouts else "stack"

    @property
    def chip(self) -> Chip:
        return self.table.chip

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_bot]

    @property
    def lines(self) -> list[Line]:
        return [self._line(seat.name + " (bot)" * seat.is_bot, [seat]) for seat in self.seats]

    @property
    def total(self) -> Line:
        return self._line("Total", self.seats)

    @cached_property
    def payments(self) -> list[Payment]:
        return payments(among_themselves([(seat.name, self._net(seat)) for seat in self.people]))

    @property
    def about_bots(self) -> str:
        bots, chip = [seat for seat in self.seats if seat.is_bot], self.table.chip
        if not bots:
            return ""
        held, net = sum(self.winnings[seat] for seat in bots), sum(map(self._net, bots))
        result = f"are {chip.text(abs(net))} {'up' if net > 0 else 'down'}" if net else "are level"
        said = f"Bots are in no payment. They hold {chip.text(held)}, and {result}."
        if not (net and self.payments):
            return said
        if net > 0:
            return f"{said} So the losers pay only what people won, in proportion to their losses."
        return f"{said} So the winners share only what people lost, in proportion to their wins."

    @property
    def text(self) -> str:
        """For a group chat, which has no columns."""
        table, chip = self.table, self.table.chip
        results = [
            f"{each.name}: {each.net} (bought in {each.bought_in}, {self.holding} {each.stack})"
            for each in self.lines
        ]
        debts = [
            f"{each.payer} pays {each.payee} {chip.text(each.amount)}" for each in self.payments
        ]
        parts = (
            [f"Settling up: {table.name}{'' if table.is_finished else ' (so far)'}"],
            debts or ["Nobody owes anything."],
            results,
            [self.about_bots],
        )
        return "\n\n".join("\n".join(lines) for lines in parts).strip()

    def _net(self, seat: Seat) -> int:
        return self.winnings[seat] - seat.brought

    def _line(self, name: str, seats: list[Seat]) -> Line:
        brought, chip = sum(seat.brought for seat in seats), self.table.chip
        money = sum(self.winnings[seat] for seat in seats)
        net = _signed(money - brought, chip, plus="+")
        return Line(name, _signed(brought, chip), chip.text(money), net)


def balance_sheet(table: Table) -> BalanceSheet:
    return BalanceSheet(table, winnings(table, table.seats.all()))


def _signed(chips: int, chip: Chip, plus: str = "") -> str:
    return ("\N{MINUS SIGN}" if chips < 0 else plus if chips else "") + chip.text(abs(chips))

"""Follows a table's money and stats through its games, and compares them with the stored totals."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from math import isclose
from typing import Any

from games.models import Game, LedgerEntry, Seat, Table, Tally
from games.selectors.audit.finding import Finding
from games.selectors.reading import pages_of
from games.services.history.tallies import GameStats, Tallies

Kind = LedgerEntry.Kind


@dataclass(slots=True, eq=False)
class Account:
    """One session's money, worked out from the ledger and the games alone."""

    seat: Seat
    money: int = 0
    bought_in: int = 0
    rebought: int = 0
    cashed_out: int = 0

    def __str__(self) -> str:
        return f"{self.seat.name} in seat {self.seat.number}"

    def enter(self, kind: str, amount: int) -> Iterator[str]:
        had = self.money
        if kind == Kind.CASH_OUT:
            fits = amount == had and not self.seat.is_present
            self.money, self.cashed_out = 0, self.cashed_out + had
        elif kind == Kind.BUY_IN:
            fits = not (had or self.bought_in or self.rebought)
            self.money, self.bought_in = had + amount, self.bought_in + amount
        else:
            is_correction = kind == Kind.CORRECTION and had + amount >= 0
            fits = is_correction or kind == (Kind.TOP_UP if had else Kind.REBUY)
            self.money, self.rebought = had + amount, self.rebought + amount
        if not fits:
            yield f"the ledger has a {kind} of {amount} for {self}, who had {had}"

    def close(self) -> Iterator[str]:
        if self.money and not self.seat.is_present:
            yield f"{self} has left, but the ledger has no cash_out of their {self.money}"
        if self.seat.money != (due := self.money + self.cashed_out):
            yield f"{self} has {self.seat.money}, but the games and the ledger leave {due}"


class Books:
    """Call `follow` with each of a table's games in order, and then `close`."""

    def __init__(self, table: Table) -> None:
        self._table = table
        # An import's seats are only names: each of its games says what they start with.
        seats = () if table.is_imported else table.seats.order_by("pk")
        self._accounts: dict[int, Account] = {}
        for seat in seats:
            # A seat link passes the chips on with no cash-out, so both sessions share an account.
            account = self._accounts[seat.taken_from_id] if seat.taken_from_id else Account(seat)
            account.seat, self._accounts[seat.pk] = seat, account
        ledger = LedgerEntry.objects.filter(seat__table=table)
        columns = ("game_number", "seat", "kind", "amount")
        self._entries = chain.from_iterable(pages_of(ledger, "pk", *columns, size=1000))
        self._next_entry = next(self._entries, None)

    def follow(self, game: Game) -> Iterator[Finding]:
        if self._table.is_imported:
            return
        yield from self._enter_up_to(game.number - 1)
        # A table that has gone over to cents counts its earlier games in cents too.
        scale = game.chip.cents // self._table.chip.cents
        for hand in game.hands.all():
            account = self._accounts.get(hand.seat_id)
            if account is None:
                yield self._finding(game.number, "a hand belongs to a seat of another table")
                continue
            if (before := hand.money_before * scale) != account.money:
                what = f"{account} starts with {before}, but had {account.money}"
                yield self._finding(game.number, f"{what} by the ledger and the games before")
            if game.finished_at:
                account.money = hand.money_after * scale

    def close(self) -> Iterator[Finding]:
        if self._table.is_imported:
            if self._next_entry or self._table.seats.exclude(money=0, brought=0).exists():
                yield self._finding(None, "an imported table has money of its own")
            return
        yield from self._enter_up_to(self._table.game_number)
        if self._next_entry:
            yield self._finding(None, "the ledger has an entry for a game that was never dealt")
        for account in dict.fromkeys(self._accounts.values()):
            yield from (self._finding(None, what) for what in account.close())
        yield from (self._finding(None, what) for what in self._what_was_brought())

    def _enter_up_to(self, last_game: int) -> Iterator[Finding]:
        """A ledger entry takes effect after the game whose number it has."""
        while self._next_entry and self._next_entry[1] <= last_game:
            _, game, seat_id, kind, amount = self._next_entry
            self._next_entry = next(self._entries, None)
            for what in self._accounts[seat_id].enter(kind, amount):
                yield self._finding(game or None, what)

    def _what_was_brought(self) -> Iterator[str]:
        """Checks that each session opens with a buy-in, or with what an earlier one closed with.

        Sessions are paired by their amounts, since a seat may have changed hands in between.
        """
        returned: Counter[tuple[int, int, int]] = Counter()
        for account in dict.fromkeys(self._accounts.values()):
            seat, buy_in = account.seat, account.bought_in
            opening = (seat.brought - account.rebought, seat.rebought - account.rebought, buy_in)
            if returned[opening]:
                returned[opening] -= 1
            elif opening != (buy_in, 0, buy_in):
                yield (
                    f"{account} brought {seat.brought}, {seat.rebought} of it later, "
                    f"but the ledger has {buy_in + account.rebought} and {account.rebought}"
                )
            elif (buy_in or seat.is_present) and not self._allows(buy_in):  # skips a placeholder
                yield f"{account} bought in for {buy_in}, which the table does not allow"
            if seat.status == Seat.Status.RETURNED:
                returned[seat.brought, seat.rebought, seat.money] += 1
        for _, _, money in +returned:
            yield f"somebody who left with {money} came back, but no later session begins with that"

    def _allows(self, buy_in: int) -> bool:
        table = self._table
        if table.tournament_id:  # players bring their stacks along, which its own audit follows
            return True
        limits = [table.money, *table.buy_in_range, *map(table.chip.chips, table.past_buy_ins)]
        return table.origin != Table.Origin.SITE or min(limits) <= buy_in <= max(limits)

    def _finding(self, game: int | None, what: str) -> Finding:
        return Finding(self._table.pk, game, what)


class Stats:
    """Call `follow` with each of a table's games in order, and then `close`."""

    def __init__(self, table: Table) -> None:
        self._table, self._tallies = table, Tallies()

    def follow(self, game: Game) -> None:
        if game.is_counted and not self._table.is_from_arena:
            stats = GameStats.of(game.record())
            seats = {hand.seat.number: hand.seat for hand in game.hands.all()}
            self._tallies.add(stats.entries(game, seats))

    def close(self) -> Iterator[Finding]:
        expected = dict(self._tallies.by_player)
        stored = self._table.tallies.select_related("seat").order_by("pk")
        wrong = [
            each for each in stored if not _agree(each, expected.pop(each.seat.tally_key, None))
        ]
        for tally in (*wrong, *expected.values()):
            what = f"the stats of {tally.seat.name} differ from the games"
            yield Finding(self._table.pk, None, what, is_derived=True)


def _agree(stored: Tally, expected: Tally | None) -> bool:
    return (
        expected is not None
        and stored.seat_id == expected.seat_id
        and stored.points == expected.points
        and _is_close(stored.by_position, expected.by_position)
        and all(_is_close(getattr(stored, name), getattr(expected, name)) for name in Tally.STATS)
    )


def _is_close(stored: object, expected: Any) -> bool:
    """Luck and big blinds are sums of fractions, so they may differ in their last digits."""
    if isinstance(expected, dict):
        return (
            isinstance(stored, dict)
            and stored.keys() == expected.keys()
            and all(_is_close(stored[key], each) for key, each in expected.items())
        )
    return isinstance(stored, int | float) and isclose(
        stored, expected, rel_tol=1e-12, abs_tol=0.01
    )

"""Who can win which money: uncalled bets, the main pot and side pots.

One rule makes them all: a player wins no more from an opponent than they put in against them.
So the money is cut into layers, at each amount that a player still in has reached. Antes and bets
are cut apart, since a player can be short of either one.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, TypeVar

Amounts = Mapping[int, int]
"""Chips by seat number."""
_Taker = TypeVar("_Taker")


class Half(StrEnum):
    """What a share was won with. A pot that no low hand qualifies for goes whole to high."""

    HIGH = "high"
    LOW = "low"


@dataclass(frozen=True, slots=True)
class Share:
    seat: int
    amount: int
    half: Half = Half.HIGH
    board: int = 0


class Winners(NamedTuple):
    """The seats that win a pot on one board."""

    high: Sequence[int]
    low: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class Pot:
    amount: int
    seats: tuple[int, ...]
    """The seats that can win this pot, from the left of the button."""
    shares: tuple[Share, ...] = ()
    """Those that have been paid so far."""

    @property
    def paid_out(self) -> int:
        """This is less than the pot's amount if an imported game was raked."""
        return sum(share.amount for share in self.shares)

    @property
    def is_hi_lo_split(self) -> bool:
        return any(share.half is Half.LOW for share in self.shares)

    def split(self, boards: Sequence[Winners]) -> Iterator[tuple[Share, ...]]:
        """Between the boards, then high and low, then equal hands. Yields each half's shares.

        An odd chip goes to the first board, to high, and to the first winner left of the button.
        """
        for board, (winners, on_board) in enumerate(_divide(self.amount, boards)):
            halves = [(Half.HIGH, winners.high), (Half.LOW, winners.low)][: 1 + bool(winners.low)]
            for (half, seats), on_half in _divide(on_board, halves):
                in_order = [seat for seat in self.seats if seat in seats]
                yield tuple([Share(*each, half, board) for each in _divide(on_half, in_order)])


def _divide(amount: int, among: Sequence[_Taker]) -> list[tuple[_Taker, int]]:
    each, odd_chips = divmod(amount, len(among))
    return [(taker, each + (place < odd_chips)) for place, taker in enumerate(among)]


@dataclass(frozen=True, slots=True)
class Contributions:
    """One kind of money: the antes, the dead blinds, or the bets."""

    paid: Amounts
    claims: Amounts
    """For each player still in, the most that they can win from any one opponent."""

    def unmatched(self, seat: int) -> int:
        """The uncalled part of this seat's chips, which is returned."""
        paid = self.paid[seat]
        # Folded money matches the bet of a player who is still in, but can win nothing itself.
        rivals = {**self.paid, **self.claims} if seat in self.claims else dict(self.claims)
        rivals.pop(seat, None)
        return max(0, paid - max(rivals.values()))

    def layers(self) -> Iterator[tuple[tuple[int, ...], int]]:
        """From the bottom: who can win each layer, and how much it holds."""
        *lower, top = sorted(set(self.claims.values()))
        below = 0
        for level in lower:
            up_to_here = sum(min(paid, level) for paid in self.paid.values())
            yield self._who_reach(level), up_to_here - below
            below = up_to_here
        # The top layer takes all the rest, so that no money can be left without a pot.
        yield self._who_reach(top), sum(self.paid.values()) - below

    def _who_reach(self, level: int) -> tuple[int, ...]:
        return tuple([seat for seat, claim in self.claims.items() if claim >= level])


def pots_of(kinds: Sequence[Contributions]) -> list[Pot]:
    """The main pot first. Layers that the same players can win are one pot."""
    amounts: dict[tuple[int, ...], int] = {}
    for contributions in kinds:
        for seats, amount in contributions.layers():
            if amount:
                amounts[seats] = amounts.get(seats, 0) + amount
    pots = [Pot(amount, seats) for seats, amount in amounts.items()]
    return sorted(pots, key=lambda pot: -len(pot.seats)) or [Pot(0, tuple(kinds[0].claims))]

"""Who can win which money: uncalled bets, the main pot and side pots.

One rule makes them all: a player wins no more from an opponent than they put in against them.
So the money is cut into layers, at each amount that a player still in has reached. Antes and bets
are cut apart, since a player can be short of either one.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

Amounts = Mapping[int, int]
"""Chips by seat number."""


class Half(StrEnum):
    """What a share was won with. A pot that no low hand qualifies for goes whole to high."""

    HIGH = "high"
    LOW = "low"


@dataclass(frozen=True, slots=True)
class Share:
    seat: int
    amount: int
    half: Half = Half.HIGH


@dataclass(frozen=True, slots=True)
class Pot:
    amount: int
    seats: tuple[int, ...]
    """The seats that can win this pot, from the left of the button."""
    shares: tuple[Share, ...] = ()
    """Empty until it is awarded."""

    @property
    def paid_out(self) -> int:
        """This is less than the pot's amount if an imported game was raked."""
        return sum(share.amount for share in self.shares)

    @property
    def is_hi_lo_split(self) -> bool:
        return any(share.half is Half.LOW for share in self.shares)

    def awarded_to(self, high: Sequence[int], low: Sequence[int] = ()) -> "Pot":
        """The odd chip between the two halves goes to high."""
        for_low = self.amount // 2 if low else 0
        shares = self._split(self.amount - for_low, high, Half.HIGH)
        if low:
            shares += self._split(for_low, low, Half.LOW)
        return Pot(self.amount, self.seats, tuple(shares))

    def _split(self, amount: int, winners: Sequence[int], half: Half) -> list[Share]:
        """Odd chips go one each to the winners, from the left of the button."""
        each, odd_chips = divmod(amount, len(winners))
        in_order = [seat for seat in self.seats if seat in winners]
        return [Share(seat, each + (at < odd_chips), half) for at, seat in enumerate(in_order)]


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

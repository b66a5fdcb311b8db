"""The bets that a Hold'em game forces: blinds and antes."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Self

from games.engine.actions import ActionKind
from games.engine.button import Positions, Seating
from games.engine.errors import PokerError
from games.engine.setup import Setup, is_between, next_seat


@dataclass(frozen=True)
class Stakes:
    small_blind: int = 1
    big_blind: int = 2
    ante: int = 0
    is_big_blind_ante: bool = False
    """Whether the big blind alone pays the ante, for the whole table."""

    def __post_init__(self) -> None:
        if self.big_blind < 1 or min(self.small_blind, self.ante) < 0:
            raise PokerError("the big blind is at least $1, and no forced bet is negative")

    def rising(self) -> Iterator[Self]:
        """The levels of a sit-and-go: 1, 2, 3, 5, 10, 15, 25, 50, 100... times these stakes."""
        later = (step * 10**power for power in count() for step in (10, 15, 25, 50))
        for factors in ((1, 2, 3, 5), later):
            for factor in factors:
                yield replace(
                    self,
                    small_blind=factor * self.small_blind,
                    big_blind=factor * self.big_blind,
                    ante=factor * self.ante,
                )


@dataclass(frozen=True)
class ForcedBet:
    seat: int
    kind: ActionKind
    amount: int
    """What is due. A player who has less pays all that they have."""


@dataclass(frozen=True)
class HoldemSetup(Setup):
    positions: Positions
    stakes: Stakes
    """Its big blind is also the least bet."""
    blinds: tuple[ForcedBet, ...]
    antes: tuple[ForcedBet, ...]
    trims_antes: bool = True
    """Whether a player who is short of the ante wins only as much of each other ante."""

    @classmethod
    def of(cls, seating: Seating, stakes: Stakes) -> Self:
        at = seating.positions
        blinds = [ForcedBet(at.big_blind, ActionKind.BIG_BLIND, stakes.big_blind)]
        if at.small_blind in seating.dealt_in and at.small_blind not in seating.posting:
            blinds.insert(0, ForcedBet(at.small_blind, ActionKind.SMALL_BLIND, stakes.small_blind))
        blinds += [ForcedBet(seat, ActionKind.POST, stakes.big_blind) for seat in seating.posting]
        blinds += [
            ForcedBet(seat, ActionKind.DEAD_BLIND, stakes.small_blind)
            for seat in seating.posting_dead
        ]
        payers = [at.big_blind] if stakes.is_big_blind_ante else seating.dealt_in
        antes = [ForcedBet(seat, ActionKind.ANTE, stakes.ante) for seat in payers if stakes.ante]
        trims_antes = not stakes.is_big_blind_ante  # which is dead money, however short
        return cls(at.button + 1, at, stakes, tuple(blinds), tuple(antes), trims_antes)

    @property
    def opens_after(self) -> int:
        """The seat of the largest blind or straddle. A latecomer's posts do not count."""
        out_of_turn = (ActionKind.POST, ActionKind.DEAD_BLIND)
        counted = [blind for blind in self.blinds if blind.kind not in out_of_turn]
        largest = max(reversed(counted), key=lambda blind: blind.amount, default=None)
        return largest.seat if largest else self.positions.button

    def next_big_blinds(self, ready: Collection[int]) -> tuple[int, int]:
        """Those of the next two games, if these seats play them."""
        first = next_seat(ready, self.positions.big_blind)
        return first, next_seat(ready, first)

    def passes_over(self, seat: int, last: Setup | None) -> bool:
        return isinstance(last, HoldemSetup) and is_between(
            seat, last.positions.big_blind, self.positions.big_blind
        )

    def had_big_blind(self, seat: int) -> bool:
        return seat == self.positions.big_blind

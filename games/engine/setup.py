"""What a game starts from, beside its rules, its players and its deck."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

from games.engine.betting.actions import ActionKind
from games.engine.betting.blinds import ForcedBet, Stakes
from games.engine.betting.button import Positions, Seating, is_between, next_seat


@dataclass(frozen=True)
class Options:
    """What a home game adds to the next deal."""

    straddlers: Collection[int] = ()
    """The seats that straddle whenever they may."""
    bomb_pot_ante: int = 0
    """Unless this is 0, the game is a bomb pot."""
    double_board: bool = False
    """Whether a bomb pot has two boards."""
    runs_twice: bool = False
    allows_rabbit: bool = False


NO_OPTIONS = Options()


@dataclass(frozen=True)
class Setup:
    first_seat: int = 1
    """Turns go round from here."""
    positions: Positions = Positions()
    blinds: tuple[ForcedBet, ...] = ()
    antes: tuple[ForcedBet, ...] = ()
    trims_antes: bool = True
    """Whether a player who is short of the ante wins only as much of each other ante."""
    paused_blinds: Positions | None = None
    """Only a bomb pot has these: the positions that the next game's blinds move on from."""
    boards: int = 1
    runs_twice: bool = False
    """Whether the rest of the board is dealt twice, if the betting ends with cards to come."""
    allows_rabbit: bool = False

    @classmethod
    def with_blinds(cls, seating: Seating, stakes: Stakes, straddler: int | None = None) -> Self:
        """A straddle covers any live blind that its player owes."""
        at = seating.positions
        blinds = [ForcedBet(at.big_blind, ActionKind.BIG_BLIND, stakes.big_blind)]
        posts_more = at.small_blind in seating.posting or at.small_blind == straddler
        if at.small_blind in seating.dealt_in and not posts_more:
            blinds.insert(0, ForcedBet(at.small_blind, ActionKind.SMALL_BLIND, stakes.small_blind))
        if straddler:
            blinds.append(ForcedBet(straddler, ActionKind.STRADDLE, stakes.straddle))
        posting = [seat for seat in seating.posting if seat != straddler]
        blinds += [ForcedBet(seat, ActionKind.POST, stakes.big_blind) for seat in posting]
        blinds += [
            ForcedBet(seat, ActionKind.DEAD_BLIND, stakes.small_blind)
            for seat in seating.posting_dead
        ]
        payers = [at.big_blind] if stakes.is_big_blind_ante else seating.dealt_in
        antes = [ForcedBet(seat, ActionKind.ANTE, stakes.ante) for seat in payers if stakes.ante]
        trims_antes = not stakes.is_big_blind_ante  # a big-blind ante is all dead money
        return cls(at.button + 1, at, tuple(blinds), tuple(antes), trims_antes)

    @classmethod
    def bomb_pot(cls, seats: Collection[int], ante: int, last: "Setup | None") -> Self:
        """The button moves on, but the blinds stay where they were, so nobody skips one."""
        button = next_seat(seats, last.positions.button if last else 0)
        antes = tuple(ForcedBet(seat, ActionKind.ANTE, ante) for seat in sorted(seats))
        paused = last.last_blinds if last else Positions()
        return cls(button + 1, Positions(button), antes=antes, paused_blinds=paused)

    @property
    def is_bomb_pot(self) -> bool:
        return self.paused_blinds is not None

    @property
    def last_blinds(self) -> Positions:
        """The positions of the latest game that had blinds: this one, unless it is a bomb pot."""
        return self.paused_blinds or self.positions

    @property
    def opens_after(self) -> int:
        """The seat of the largest blind or straddle. A latecomer's posts do not count."""
        out_of_turn = (ActionKind.POST, ActionKind.DEAD_BLIND)
        counted = [blind for blind in self.blinds if blind.kind not in out_of_turn]
        largest = max(reversed(counted), key=lambda blind: blind.amount, default=None)
        return largest.seat if largest else self.positions.button

    def next_big_blinds(self, ready: Collection[int]) -> tuple[int, int]:
        """The seats of the next two big blinds, if these seats play."""
        first = next_seat(ready, self.last_blinds.big_blind)
        return first, next_seat(ready, first)

    def passes_over(self, seat: int, last: "Setup | None") -> bool:
        """Whether a player who is not dealt in misses a big blind, and so owes one."""
        start, end = last.last_blinds.big_blind if last else 0, self.positions.big_blind
        return bool(start) and is_between(seat, start, end)

    def had_big_blind(self, seat: int) -> bool:
        """Whether the next game's small blind is due from this seat."""
        return seat == self.last_blinds.big_blind

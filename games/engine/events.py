"""What just happened. Events go to every viewer, so they never hold a card or a rank."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar

from games.engine.betting.actions import ActionKind
from games.engine.betting.pots import Half
from games.engine.chip import DOLLAR, Chip


@dataclass(frozen=True)
class Event:
    type: ClassVar[str]

    def as_dict(self, chip: Chip = DOLLAR) -> dict[str, object]:
        """As JSON, in dollars. `chip` is the game's."""
        fields = {"type": self.type, **vars(self)}
        return fields | {"amount": chip.dollars(fields["amount"])} if "amount" in fields else fields


@dataclass(frozen=True)
class Dealt(Event):
    type = "deal"
    game: int


@dataclass(frozen=True)
class RoundBegan(Event):
    type = "round"
    round: int


@dataclass(frozen=True)
class Bet(Event):
    type = "bet"
    seat: int
    amount: int


@dataclass(frozen=True)
class Folded(Event):
    type = "fold"
    seat: int


@dataclass(frozen=True)
class Checked(Event):
    type = "check"
    seat: int


class Called(Bet):
    """`amount` is the price."""

    type = "call"


class Raised(Bet):
    """`amount` is their total for the round."""

    type = "raise"


@dataclass(frozen=True)
class Posted(Event):
    type = "post"
    seat: int
    kind: ActionKind
    amount: int


@dataclass(frozen=True)
class Returned(Event):
    type = "uncalled"
    seat: int
    amount: int


@dataclass(frozen=True)
class Showed(Event):
    type = "show"
    seat: int


@dataclass(frozen=True)
class Mucked(Event):
    type = "muck"
    seat: int


@dataclass(frozen=True)
class Awarded(Event):
    """A share of one pot, the winner's own bets included. The main pot is 0."""

    type = "award"
    seat: int
    amount: int
    pot: int
    half: Half = field(default=Half.HIGH, repr=False)
    board: int = field(default=0, repr=False)


@dataclass(frozen=True)
class Won(Event):
    """`amount` is what the winner takes from the others, without their own bets."""

    type = "win"
    seat: int
    amount: int


@dataclass(frozen=True)
class Left(Event):
    type = "leave"
    seat: int


@dataclass(frozen=True)
class GameEnded(Event):
    type = "game_over"
    game: int


_WITH_AMOUNT = {ActionKind.BET: Bet, ActionKind.CALL: Called, ActionKind.RAISE: Raised}
_WITHOUT_AMOUNT: dict[ActionKind, type[Folded | Checked]] = {
    ActionKind.FOLD: Folded,
    ActionKind.CHECK: Checked,
}


@lru_cache(maxsize=1024)  # events are immutable, and a cached one is faster than a new one
def event_of(seat: int, kind: ActionKind, amount: int) -> Event:
    return _WITH_AMOUNT[kind](seat, amount) if amount else _WITHOUT_AMOUNT[kind](seat)

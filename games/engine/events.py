"""What just happened. Events go to every viewer, so they never hold a card or a rank."""

from dataclasses import asdict, dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Event:
    type: ClassVar[str]

    def as_dict(self) -> dict[str, object]:
        return {"type": self.type, **asdict(self)}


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

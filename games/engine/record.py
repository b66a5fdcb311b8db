"""A game written down: values that cannot change, taken from a running game or from storage.

A record holds every player's cards. `visibility.seen_by` makes the copy that a viewer may have.
"""

from dataclasses import dataclass

from games.engine.actions import ActionKind
from games.engine.cards import Cards


@dataclass(frozen=True, slots=True)
class HandRecord:
    """A player's own cards, and all that follows from them."""

    cards: Cards
    rank: int
    description: str
    best_five: Cards


@dataclass(frozen=True, slots=True)
class PlayerRecord:
    seat: int
    name: str
    hand: HandRecord | None
    money_before: int
    money: int
    staked: int
    has_folded: bool
    has_shown: bool
    has_won: bool

    @property
    def net(self) -> int:
        return self.money - self.money_before


@dataclass(frozen=True, slots=True)
class ActionRecord:
    seat: int
    kind: ActionKind
    amount: int
    rank: int | None


@dataclass(frozen=True, slots=True)
class RoundRecord:
    number: int
    board: Cards
    actions: tuple[ActionRecord, ...]


@dataclass(frozen=True, slots=True)
class GameRecord:
    number: int
    first_seat: int
    players: tuple[PlayerRecord, ...]
    rounds: tuple[RoundRecord, ...]
    to_act: int | None
    is_over: bool

    @property
    def board(self) -> Cards:
        return self.rounds[-1].board

    @property
    def staked(self) -> int:
        return sum(player.staked for player in self.players)

    @property
    def winners(self) -> list[PlayerRecord]:
        return [player for player in self.players if player.has_won]

    @property
    def had_showdown(self) -> bool:
        return any(player.has_shown for player in self.players)

    @property
    def players_by_seat(self) -> dict[int, PlayerRecord]:
        return {player.seat: player for player in self.players}

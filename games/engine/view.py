"""What a player knows when it is their turn."""

from dataclasses import dataclass

from games.engine.actions import Action, ActionKind, Legal
from games.engine.cards import Cards


@dataclass(frozen=True, slots=True)
class View:
    """Plain values, with no way back to the game, its deck or the other players."""

    cards: Cards
    board: Cards
    rank: int
    pot: int
    money: int
    legal: Legal
    own_bet: int = 0
    """What they have bet in this round."""
    big_blind: int = 0
    opponents: int = 1
    """How many others are still in."""
    opponents_behind: int = 0
    """How many of those act after them, once there is a board. The button has none."""

    @property
    def to_call(self) -> int:
        return self.legal["call"]["amount"] if "call" in self.legal else 0

    def fold(self) -> Action:
        return Action(ActionKind.FOLD)

    def check(self) -> Action:
        return Action(ActionKind.CHECK)

    def call(self) -> Action:
        return Action(ActionKind.CALL)

    def bet(self, amount: int) -> Action:
        return Action(ActionKind.BET, amount)

    def raise_to(self, total: int) -> Action:
        return Action(ActionKind.RAISE, total)

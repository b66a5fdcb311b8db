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

    def fold(self) -> Action:
        return Action(ActionKind.FOLD)

    def bet(self, amount: int) -> Action:
        return Action(ActionKind.BET, amount)

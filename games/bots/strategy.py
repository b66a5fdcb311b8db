"""A strategy decides a player's turns."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from games.engine import Action, Game, View


class Strategy(ABC):
    @abstractmethod
    def act(self, view: View) -> Action:
        """Choose one of `view.legal`, such as `view.fold()` or `view.bet(1)`."""


def play_game(game: Game, strategies: Mapping[int, Strategy]) -> None:
    """Play a game to its end, with a strategy for each seat."""
    while not game.is_over:
        if game.to_act:
            game.act(strategies[game.to_act.seat].act(game.view()))
        else:
            game.advance()

"""A strategy decides a player's turns."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from random import Random

from games.bots.finished import FinishedGame
from games.bots.view import View
from games.engine import Action, Game


class Strategy(ABC):
    @abstractmethod
    def act(self, view: View) -> Action:
        """Choose one of `view.legal`, such as `view.fold()` or `view.bet(1)`."""

    def watch(self, game: FinishedGame) -> None:  # noqa: B027
        """Called after each game that the bot was dealt into. Override it to learn."""

    @cached_property
    def random(self) -> Random:
        """The bot's own random number generator, which the arena seeds."""
        return Random(random.getrandbits(64))

    @property
    def watches(self) -> bool:
        return type(self).watch is not Strategy.watch


def play_game(game: Game, strategies: Mapping[int, Strategy]) -> None:
    """Play a game to its end, with a strategy for each seat."""
    while not game.is_over:
        if player := game.to_act:
            game.act(strategies[player.seat].act(View.of(game)))
        else:
            game.advance()
    for player in game.players:
        if strategies[player.seat].watches:
            strategies[player.seat].watch(FinishedGame.seen_from(player.seat, game.record()))

"""A table seats players for a series of games."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from games.engine.betting.blinds import Level
from games.engine.cards.deck import Deck
from games.engine.errors import PokerError
from games.engine.game import Game
from games.engine.player import Player
from games.engine.rules import Rules
from games.engine.setup import Setup


class Ending(StrEnum):
    """Why a table is over."""

    ALL_GAMES_PLAYED = "all_games_played"
    ONE_PLAYER_LEFT = "one_player_left"


class Table:
    """Carries money from game to game, and moves the first turn or the button on.

    With `levels`, the blinds rise. `games_played` and `last_setup` resume an earlier table.
    """

    def __init__(
        self,
        rules: Rules,
        players: Iterable[Player],
        n_games: int | None = None,
        *,
        levels: Sequence[Level] = (),
        games_played: int = 0,
        last_setup: Setup | None = None,
    ) -> None:
        self.rules = rules
        self.levels = levels
        self.n_games = n_games
        self.games_played = games_played
        self._last_setup = last_setup
        self._players = list(players)
        self._game: Game | None = None

    @property
    def players(self) -> list[Player]:
        """Those still here between games: a player with $0 has left."""
        return [player for player in self._players if player.money]

    @property
    def ending(self) -> Ending | None:
        if self._is_mid_game:
            return None
        if self.n_games is not None and self.games_played >= self.n_games:
            return Ending.ALL_GAMES_PLAYED
        if len(self.players) < 2:
            return Ending.ONE_PLAYER_LEFT
        return None

    def next_game(self, deck: Deck) -> Game:
        if self._is_mid_game:
            raise PokerError(f"game {self.games_played} is not over yet")
        if self.ending:
            raise PokerError("the table has ended")
        number = self.games_played + 1
        rules = self.rules.at_level(self.levels, number)
        self._game = rules.next_game(self.players, deck, number=number, last=self._last_setup)
        self.games_played = number
        self._last_setup = self._game.setup
        self._players = self._game.players
        return self._game

    @property
    def _is_mid_game(self) -> bool:
        return self._game is not None and not self._game.is_over

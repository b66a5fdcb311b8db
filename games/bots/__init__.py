"""Strategies: the players that are programs. docs/reference/bots.md describes them."""

from games.bots.built_in import BUILT_INS, bot_for
from games.bots.errors import BotError
from games.bots.finished import FinishedGame
from games.bots.standard import DEFAULT_THRESHOLD, HoldemBot, StandardBot
from games.bots.strategy import Strategy, play_game
from games.bots.view import View
from games.engine import Action

__all__ = [
    "BUILT_INS",
    "DEFAULT_THRESHOLD",
    "Action",
    "BotError",
    "FinishedGame",
    "HoldemBot",
    "StandardBot",
    "Strategy",
    "View",
    "bot_for",
    "play_game",
]

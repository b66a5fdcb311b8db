"""Strategies: the players that are programs."""

from games.bots.standard import DEFAULT_THRESHOLD, StandardBot
from games.bots.strategy import Strategy, play_game

__all__ = ["DEFAULT_THRESHOLD", "StandardBot", "Strategy", "play_game"]

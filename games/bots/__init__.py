"""Strategies: the players that are programs."""

from games.bots.holdem import HoldemBot
from games.bots.standard import DEFAULT_THRESHOLD, StandardBot
from games.bots.strategy import Strategy, play_game
from games.engine import HoldemRules, Rules

__all__ = ["DEFAULT_THRESHOLD", "HoldemBot", "StandardBot", "Strategy", "bot_for", "play_game"]


def bot_for(rules: Rules, threshold: int) -> Strategy:
    """The bot that fills a seat. The threshold is the classic one's."""
    return HoldemBot() if isinstance(rules, HoldemRules) else StandardBot(threshold)

"""The strongest built-in. It stays in when its chance to win is better than the price.

It remembers nothing and throws no dice: all that it decides follows from the view.
"""

from games.bots.shark.classic import ClassicShark
from games.bots.shark.holdem import HoldemShark

__all__ = ["ClassicShark", "HoldemShark"]

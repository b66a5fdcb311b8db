"""The strongest built-in bot. It has no memory, and each decision follows from the view.

In Hold'em it plays a strategy that it learned by self-play. Read in this order: betting and
hands, which are what its networks see; network and pruning; replay and ranges; holdem; and
then training/.
"""

from games.bots.chances import goes_by_equity
from games.bots.shark.by_equity import decide_by_equity
from games.bots.shark.classic import ClassicShark
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action

__all__ = ["ClassicShark", "HoldemShark"]


class HoldemShark(Strategy):
    def act(self, view: View) -> Action:
        from games.bots.shark.holdem import decide  # NumPy is slow to import

        return decide_by_equity(view) if goes_by_equity(view) else decide(view)

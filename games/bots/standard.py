"""The bot that fills the seats of a classic table."""

from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action, Rank

# With three players, threshold 7 has everybody fold in most games, and at 9 nobody ever folds.
DEFAULT_THRESHOLD = int(Rank.ONE_PAIR)


class StandardBot(Strategy):
    """Folds a rank worse than its threshold. Otherwise, the better the rank the more it bets."""

    def __init__(self, threshold: int = DEFAULT_THRESHOLD) -> None:
        self.threshold = threshold

    def act(self, view: View) -> Action:
        if view.rank > self.threshold:
            return view.fold()
        # At a table with a fixed bet, the two limits are equal and leave no choice.
        limits = view.legal["bet"]
        return view.bet(max(limits["min"], min(10 - view.rank, limits["max"])))

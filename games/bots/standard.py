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
        rank = view.rank
        name = Rank(rank).label.capitalize()
        if rank > self.threshold:
            return view.fold(f"{name} is not good enough for me")
        # At a table with a fixed bet, the least and the most are equal and leave no choice.
        return view.wager(10 - rank, f"{name} is good enough for me")

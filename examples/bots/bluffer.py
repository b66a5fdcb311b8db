"""A bot with a die, so that a bet does not give its hand away."""

from games.bots import Action, Strategy, View
from games.engine import Rank


class Bluffer(Strategy):
    bluffs = 0.2

    def act(self, view: View) -> Action:
        if view.rank <= Rank.TWO_PAIR:
            return view.wager(view.pot, reason="A real hand")
        if self.random.random() < self.bluffs:
            return view.wager(view.pot, reason="A bluff")
        return view.stay() if view.rank == Rank.ONE_PAIR else view.give_up()

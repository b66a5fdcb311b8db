"""The two bots that never look at their cards."""

from games.bots.sizing import round_bet
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action, ActionKind


class Caller(Strategy):
    def act(self, view: View) -> Action:
        return view.stay("I never fold, and never pay more than I must")


class RandomBot(Strategy):
    REASON = "The dice said so"

    def act(self, view: View) -> Action:
        kind = self.random.choice(list(view.legal))
        limits = view.legal[kind]
        if "min" in limits:
            return round_bet(view, self.random.randint(limits["min"], limits["max"]), self.REASON)
        return Action(ActionKind(kind), 0, self.REASON)

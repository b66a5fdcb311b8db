"""The two bots that never look at their cards."""

from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action, ActionKind


class Caller(Strategy):
    def act(self, view: View) -> Action:
        return view.stay("I never fold, and never pay more than I must")


class RandomBot(Strategy):
    def act(self, view: View) -> Action:
        kind = self.random.choice(list(view.legal))
        limits = view.legal[kind]
        amount = self.random.randint(limits["min"], limits["max"]) if "min" in limits else 0
        return Action(ActionKind(kind), amount, "The dice said so")

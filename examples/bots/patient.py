"""A first bot, which looks only at its own hand."""

from games.bots import Action, Strategy, View
from games.engine import Rank


class Patient(Strategy):
    def act(self, view: View) -> Action:
        has_ace = any(card.value == 14 for card in view.cards)
        if view.rank <= Rank.ONE_PAIR or has_ace:  # a lower rank is better
            return view.stay(reason=f"I have {view.hand.description}")
        return view.give_up(reason="No pair and no ace")

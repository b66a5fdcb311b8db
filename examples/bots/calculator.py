"""A bot that stays in when its share of the pot is worth the price."""

from games.bots import Action, Strategy, View


class Calculator(Strategy):
    def act(self, view: View) -> Action:
        cheapest = view.stay()
        price = cheapest.amount or view.to_call
        # It expects each opponent to pay the same.
        worth = view.chance() * (view.pot + price * (view.opponents + 1))
        if worth >= price:
            return view.stay(reason=f"My share is worth {worth:.1f}, and costs {price}")
        return view.give_up(reason=f"My share is worth only {worth:.1f}")

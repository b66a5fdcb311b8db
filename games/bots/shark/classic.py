"""The shark of the classic game."""

from games.bots.shark.reading import chance_against, extra_hands_in_classic, others_in
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action


class ClassicShark(Strategy):
    """Bets need not match, so it risks the least that it may, to win all that the others bet."""

    def act(self, view: View) -> Action:
        if not view.opponents:
            return view.stay("Everybody else has folded, so I cannot lose")
        chance = chance_against(view, view.opponents, extra_hands_in_classic(view))
        price = _price(view)
        if chance >= price:
            return view.stay(f"About {chance:.0%} to win, and the least bet needs {price:.0%}")
        return view.fold(f"About {chance:.0%} to win, but the least bet needs {price:.0%}")


def _price(view: View) -> float:
    """The chance at which staying to the end breaks even, if the others go on as they began."""
    least, rounds_left = view.legal["bet"]["min"], 3 - view.round
    cost = min(rounds_left * least, view.money)
    to_come = 0
    for other in others_in(view):
        turns_left = rounds_left - 1 if other.bet else rounds_left
        to_come += min(turns_left * (other.staked or least), other.money)
    return cost / (view.pot + to_come + cost)

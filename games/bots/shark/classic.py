"""The shark in the classic game. It stays in when its equity is better than the pot odds.

To allow for a bettor's stronger range, it counts them as several random hands. `chance_against`
explains these extra hands.
"""

from games.bots.chances import about, chance_against, others_in
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action

LARGEST_BELIEVED_BET = 5
"""In minimum bets. A classic bet need not be matched, so a larger one is ignored."""


class ClassicShark(Strategy):
    """Only ever bets the minimum, since a classic winner takes all bets however small their own."""

    def act(self, view: View) -> Action:
        if not view.opponents:
            return view.stay("Everybody else has folded, so I cannot lose")
        chance = chance_against(view, view.opponents, _extra_hands(view))
        pot_odds = _pot_odds(view)
        if chance >= pot_odds:
            return view.stay(f"{about(view, chance)}, and the least bet needs {pot_odds:.0%}")
        return view.fold(f"{about(view, chance)}, but the least bet needs {pot_odds:.0%}")


def _pot_odds(view: View) -> float:
    """The equity at which staying to the end breaks even, if the others repeat their bets."""
    least, rounds_left = view.legal["bet"]["min"], 3 - view.round
    cost = min(rounds_left * least, view.money)
    to_come = 0
    for other in others_in(view):
        turns_left = rounds_left - 1 if other.bet else rounds_left
        to_come += min(turns_left * (other.staked or least), other.money)
    return cost / (view.pot + to_come + cost)


def _extra_hands(view: View) -> float:
    """Adds up each opponent's largest bet, in minimum bets. A player yet to bet counts as one."""
    least = view.legal["bet"]["min"]
    largest = [max(each.bet, each.staked - each.bet, least) for each in others_in(view)]
    return sum(bet / least for bet in largest if bet <= LARGEST_BELIEVED_BET * least)

"""The shark of the classic game."""

from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action, PublicPlayer

RESPECT = 0.3
RESPECT_FOR_MORE = 0.4
MOST = 3
NEW_BET = 1.0
ESCAPE = 0.8


class ClassicShark(Strategy):
    """Bets need not match, so it risks the least that it may, to win all that the others bet."""

    def act(self, view: View) -> Action:
        rivals = [each for each in view.players if each.seat != view.seat and not each.has_folded]
        if not rivals:
            return view.stay("Everybody else has folded, so I cannot lose")
        chance, price = _chance(view, rivals), _price(view, rivals)
        if chance >= price:
            return view.stay(f"About {chance:.0%} to win, and the least bet needs {price:.0%}")
        return view.fold(f"About {chance:.0%} to win, but even the least bet needs {price:.0%}")


def _chance(view: View, rivals: list[PublicPlayer]) -> float:
    least = view.legal["bet"]["min"]
    hands = 0.0
    for rival in rivals:
        size = min(max(rival.bet, rival.staked - rival.bet, least) / least, MOST)
        hands += 1 + RESPECT + RESPECT_FOR_MORE * (size - 1)
    return float(view.chance() ** (hands / len(rivals)))


def _price(view: View, rivals: list[PublicPlayer]) -> float:
    least, rounds_left = view.legal["bet"]["min"], 3 - view.round
    cost = min(least * (1 + ESCAPE * (rounds_left - 1)), view.money)
    to_come = 0.0
    for rival in rivals:
        turns = rounds_left - 1 if rival.bet else rounds_left
        to_come += min(turns * (rival.staked or NEW_BET * least), rival.money)
    return cost / (view.pot + to_come + cost)

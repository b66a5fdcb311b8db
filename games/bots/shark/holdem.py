"""The shark of Hold'em."""

from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Action, ActionKind

PRE_RAISE = 0.4
BET = 1.0
RAISE = 2.0
CALL = 0.4
FADE = 0.7
WAIT = 0.18
OPEN = 1.0
VALUE = 0.55
RERAISE = 0.7
PRE_RERAISE = 0.56
VALUE_SIZE = 0.75
BLUFF_SIZE = 0.75
BLUFF_MAX = 0.6
MARGIN = 0.03
ISO = 0.45


class HoldemShark(Strategy):
    def act(self, view: View) -> Action:
        others = [each for each in view.players if each.seat != view.seat and not each.has_folded]
        highest = max(each.bet for each in view.players)
        rivals = [each for each in others if each.bet == highest or not each.money] or others
        n = len(rivals)
        shown = _shown(view, {each.seat for each in others})
        waiting = (len(others) - n) * WAIT
        chance = view.chance(n) ** (1 + (shown + waiting) / n)
        total = view.staked + view.to_call
        price = view.to_call / (
            sum(min(each.staked, total) for each in view.players) + view.to_call
        )
        edge = chance * (n + 1) / 2

        def wager(share: float) -> Action:
            return view.wager(highest + share * (view.pot + view.to_call), "Ahead")

        if not view.board and highest <= view.big_blind:
            if edge >= ISO or (n == 1 and view.to_call and chance >= price + 0.02):
                return wager(OPEN)
        elif not view.to_call:
            if edge >= VALUE:
                return wager(VALUE_SIZE)
            if n == 1 and shown <= BLUFF_MAX:
                return wager(BLUFF_SIZE)
        elif edge >= (RERAISE if view.board else PRE_RERAISE):
            return wager(VALUE_SIZE)
        return view.stay("Priced in") if chance >= price + MARGIN else view.give_up("Too dear")


def _shown(view: View, seats: set[int]) -> float:
    shown, pot = 0.0, 1.5 * view.big_blind
    bets: dict[tuple[int, int], int] = {}
    for turn in view.history:
        before = bets.get((turn.round, turn.seat), 0)
        paid = turn.amount - before if turn.kind == ActionKind.RAISE else turn.amount
        bets[turn.round, turn.seat] = before + paid
        if turn.seat in seats and paid:
            if turn.round == 1:
                weight = PRE_RAISE if turn.kind == ActionKind.RAISE else 0
            else:
                weight = {"bet": BET, "raise": RAISE, "call": CALL}[turn.kind]
            shown += weight * min(1, 1.5 * paid / pot) * FADE ** (view.round - turn.round)
        pot += paid
    return shown

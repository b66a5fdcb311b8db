"""The built-in bots bet amounts that a person would choose."""

from math import gcd

from games.bots.view import View
from games.engine import CENT, FIXED_LIMIT, Action, ActionKind

_STEPS_IN_CENTS = {1000: 100, 100: 5}
"""From $10 a bet is in whole dollars, and from $1 in multiples of 5c."""


def round_bet(view: View, total: float, reason: str) -> Action:
    """`view.wager` of a round amount. Whole dollars are round, and an all-in stays exact."""
    # Heads-up the rules have no cap, so two bots that like their hands would raise until all-in.
    if view.rules.betting == FIXED_LIMIT and bets_this_round(view) >= FIXED_LIMIT.cap:
        return view.stay("That is enough raising for one round")
    limits = view.legal.get("raise") or view.legal.get("bet")
    if limits and total < limits["max"] and view.rules.chip == CENT:
        step = _step(view, total)
        total = step * round(total / step)
    return view.wager(total, reason)


def bets_this_round(view: View) -> int:
    """Bets and raises, without the blinds."""
    now = view.round
    kinds = [turn.kind for turn in view.history if turn.round == now]
    return sum(kind in (ActionKind.BET, ActionKind.RAISE) for kind in kinds)


def _step(view: View, total: float) -> int:
    """The smallest coin that the blinds need, or a larger one for a large bet."""
    stakes = view.rules.stakes
    larger = (step for least, step in _STEPS_IN_CENTS.items() if total >= least)
    return max(1, gcd(stakes.small_blind, stakes.big_blind), *larger)

"""The built-in bots bet amounts that a person would choose."""

from math import gcd

from games.bots.view import View
from games.engine import CENT, Action

_STEPS_IN_CENTS = {1000: 100, 100: 5}
"""From $10 a bet is in whole dollars, and from $1 in nickels."""


def round_bet(view: View, total: float, reason: str) -> Action:
    """`view.wager` of a round amount. The limits themselves, such as an all-in, stay exact."""
    limits = view.legal.get("raise") or view.legal.get("bet")
    if limits and total < limits["max"] and (step := _step(view, total)) > 1:
        total = step * round(total / step)
    return view.wager(total, reason)


def _step(view: View, total: float) -> int:
    """The smallest chip that the blinds need, or a larger one for a large bet in cents."""
    stakes = view.rules.stakes
    steps = [gcd(stakes.small_blind, stakes.big_blind)]
    if view.rules.chip == CENT:
        steps += [step for least, step in _STEPS_IN_CENTS.items() if total >= least]
    return max(steps)

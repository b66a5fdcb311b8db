"""The equilibrium of two short stacks: the small blind goes all-in or folds, and the big blind
calls or folds. It is small enough to solve at the table, for the stacks and antes at hand."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from games.bots.shark import starting_hands
from games.bots.shark.arrays import Flags, Floats

DEEPEST = 10
"""In big blinds. Deeper stacks lose too much by never limping or raising small."""
_ITERATIONS = 100


class Equilibrium(NamedTuple):
    """Each has an answer for each starting hand."""

    pushes: Flags
    calls: Flags


@lru_cache(maxsize=1024)
def solve(stack: float, small_blind: float, antes: float) -> Equilibrium:
    """Regret matching (CFR+). All are in big blinds, and `stack` is what the antes have left."""
    deals = starting_hands.deals()
    # What the small blind wins in each of the three endings, as against folding.
    called = deals * (starting_hands.equities() * (2 * stack + antes) - stack + small_blind)
    stolen = deals * (min(1, stack) + antes + small_blind)
    if_all_fold, gain_from_call = stolen.sum(axis=1), called - stolen
    pusher, caller = _Player(), _Player()
    for iteration in range(1, _ITERATIONS + 1):
        pusher.learn(if_all_fold + gain_from_call @ caller.chances, iteration)
        caller.learn(-pusher.chances @ gain_from_call, iteration)
    # The few hands that the equilibrium plays both ways gain nothing by either.
    return Equilibrium(pusher.usually > 0, caller.usually > 0)


class _Player:
    def __init__(self) -> None:
        self.chances = np.full(len(starting_hands.WAYS), 0.5)
        self.usually = np.zeros_like(self.chances)
        self._for, self._against = self.usually.copy(), self.usually.copy()

    def learn(self, gains: Floats, iteration: int) -> None:
        """`gains` are what each hand wins by going all-in and not folding."""
        self._for = np.maximum(self._for + (1 - self.chances) * gains, 1e-18)
        self._against = np.maximum(self._against - self.chances * gains, 1e-18)
        self.chances = self._for / (self._for + self._against)
        self.usually += iteration**2 * (self.chances - 0.5)

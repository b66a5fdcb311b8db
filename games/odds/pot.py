"""Shares out pots in whole numbers, so that nothing is rounded until the last division."""

from math import lcm

import numpy as np

from games.engine import MAX_PLAYERS
from games.odds.patterns import Integers

POT = lcm(*range(1, MAX_PLAYERS + 1))
"""A pot that splits evenly among any number of winners. One for every board fits in 64 bits."""


def winnings(strengths: Integers, pots: Integers | int = 1) -> Integers:
    """What each hand wins in all.

    `strengths` has a row for each hand and a column for each showdown, which is worth `pots`.
    """
    wins = strengths == strengths.max(axis=0)
    prizes = POT // wins.sum(axis=0) * pots
    total: Integers = np.einsum("hs,s->h", wins, prizes)
    return total


def shares(won: Integers, pots: int) -> list[float]:
    return [int(amount) / (pots * POT) for amount in won]

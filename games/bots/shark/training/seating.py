"""Whom the shark trains against: a restricted Nash response (Johanson and others, 2007).

An equilibrium loses to nobody, but wins little from players who fold or bluff too much. So some
tables have plain players, and the rest have a sparring partner who learns to beat the shark. The
shark cannot tell which, and so it takes from the first only what the second cannot punish.

A table's *boldness*, from 0 to 1, says how likely plain players are. It is an input to the
networks, so one training run learns every trade between winning more and being safe.
"""

from typing import NamedTuple

import numpy as np

from games.bots.shark.arrays import Flags, Floats, Integers, columns
from games.bots.shark.betting import Turn
from games.bots.shark.network import Network

TIGHT, PUSHY, SPARRING = range(3)
HEADS_UP_SHARES, OTHER_SHARES = (0.4, 0.14), (0.55, 0.35)
"""The chances of tight and of pushy players, at a boldness of 1."""
_SCALE = 3


class Seating(NamedTuple):
    boldness: Floats
    opponents: Integers
    """The kind at each table."""
    is_shark: Flags

    @classmethod
    def drawn(cls, count: int, seats: int, random: np.random.Generator) -> "Seating":
        boldness, dice = random.random((2, count))
        shares = np.cumsum(HEADS_UP_SHARES if seats == 2 else OTHER_SHARES)
        opponents = (dice[:, None] >= np.outer(boldness, shares)).sum(axis=1)
        places = random.permuted(np.tile(np.arange(seats), (count, 1)), axis=1)
        return cls(boldness, opponents, places < seats / 3)

    def learns(self, turn: Turn) -> Flags:
        is_sparring: Flags = self.opponents[turn.tables] == SPARRING
        return is_sparring | self.is_shark[turn.tables, turn.seats]

    def for_policy(self, turn: Turn) -> Floats:
        """The partner shares the shark's networks. At a boldness of 0, they are one player."""
        is_shark = self.is_shark[turn.tables, turn.seats]
        boldness = _SCALE * self.boldness[turn.tables]
        return columns(boldness * is_shark, boldness * ~is_shark)

    def for_critic(self, tables: Integers) -> Floats:
        return columns(*(2 * (self.opponents[tables] == kind) for kind in (TIGHT, PUSHY)))


def as_shark(policy: Network, boldness: float) -> Network:
    """Makes the last two inputs, which are those of `for_policy`, a part of the biases."""
    first, *rest = policy
    return [np.vstack([first[:-3], first[-1] + _SCALE * boldness * first[-3]]), *rest]

"""What the shark leaves out of the strategy that it learned, because only training needs it."""

import numpy as np

from games.bots.shark.arrays import Floats
from games.bots.shark.betting import CALL, MIN_RAISE, Turn
from games.bots.shark.hands import share_ahead_of
from games.bots.shark.network import action_chances, strategy

RARE = 0.05
"""An action is dropped if it is less likely than this part of the likeliest. Training keeps every
action alive to learn about it, so a rare one is usually a small mistake. To drop more would
lose the bluffs that are spread thinly over many hands."""
LARGEST_BET = 12
"""In pots. A larger one pays only against the light calls that training's wild bets teach."""
DEFENCE = 3
"""Against a larger bet of n pots, it plays on with at most the best `DEFENCE / n` of all hands.
That is three times what it takes to make a bluff lose."""


def chances_in_play(street: int, cards: Floats, turn: Turn) -> Floats:
    """The chance of each action, with a row for each table of the turn."""
    legal, call = turn.legal.copy(), turn.costs[:, CALL]
    if street:
        pots = call / (turn.pot - call)
        legal[(pots > LARGEST_BET) & (share_ahead_of(cards) * pots > DEFENCE), CALL:] = False
    return pruned(action_chances(strategy()[street], cards, turn.inputs, legal), turn)


def pruned(chances: Floats, turn: Turn) -> Floats:
    """The sizes of a raise first count as one action, or a bluff in several would seem rare."""
    raises, call = chances[:, MIN_RAISE:], turn.costs[:, [CALL]]
    kinds = _common(np.column_stack([chances[:, :MIN_RAISE], raises.sum(axis=1)]))
    is_sensible = turn.costs[:, MIN_RAISE:] - call <= LARGEST_BET * (turn.pot[:, None] + call)
    sizes = _common(raises * is_sensible + 1e-30)
    return np.column_stack([kinds[:, :MIN_RAISE], kinds[:, MIN_RAISE:] * sizes])


def _common(chances: Floats) -> Floats:
    kept: Floats = chances * (chances >= RARE * chances.max(axis=1, keepdims=True))
    kept /= kept.sum(axis=1, keepdims=True)
    return kept

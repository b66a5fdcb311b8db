"""How the shark's play departs from the strategy that it learned.

An equilibrium loses to nobody, but wins little from players who fold too much, as most do. So the
shark settles close decisions by betting. Each such bet leaves it with more weak hands than its
later play expects, so it never leans in raising wars, where leanings multiply, or past the flop,
where a raise punishes them. `python -m benchmarks.shark --only exploiters` checks a change.
"""

import numpy as np

from games.bots.shark.arrays import Floats
from games.bots.shark.betting import CALL, MIN_RAISE, Turn
from games.bots.shark.hands import share_ahead_of
from games.bots.shark.network import action_chances, strategy

# What the odds of a bet or raise are multiplied by. There is a row for each street, and a column
# for a round with no bet or raise yet, with one, and with more.
TO_RAISE_HEADS_UP = np.array([[3, 3, 1], [1, 8, 1], [1, 1, 1], [1, 1, 1]])
TO_RAISE = np.array([[4, 1.5, 1], [1, 1.5, 1], [1, 1, 1], [1, 1, 1]])
LARGE_BET = 0.45
"""As a part of the pot with the bet in it."""
RARE = 0.2
"""An action is dropped if it is less likely than this part of the likeliest. Training keeps every
action alive to learn about it, so a rare one is usually a small mistake."""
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
    return leaning(action_chances(strategy()[street], cards, turn.inputs, legal), street, turn)


def leaning(chances: Floats, street: int, turn: Turn) -> Floats:
    """The sizes of a raise first count as one action, or a bluff in several would seem rare."""
    (folds, calls), raises = chances.T[:MIN_RAISE], chances[:, MIN_RAISE:]
    at, call = (street, np.minimum(turn.raises, 2)), turn.costs[:, [CALL]]
    to_raise = np.where(turn.dealt_in == 2, TO_RAISE_HEADS_UP[at], TO_RAISE[at])
    if street:  # a smaller bet would draw out the extra raises too cheaply
        to_raise = np.where((call[:, 0] > 0) & (call[:, 0] < LARGE_BET * turn.pot), 1, to_raise)
    kinds = _common(np.column_stack([folds, calls, to_raise * raises.sum(axis=1)]))
    is_sensible = turn.costs[:, MIN_RAISE:] - call <= LARGEST_BET * (turn.pot[:, None] + call)
    sizes = _common(raises * is_sensible + 1e-30)
    return np.column_stack([kinds[:, :MIN_RAISE], kinds[:, MIN_RAISE:] * sizes])


def _common(chances: Floats) -> Floats:
    kept: Floats = chances * (chances >= RARE * chances.max(axis=1, keepdims=True))
    kept /= kept.sum(axis=1, keepdims=True)
    return kept

"""The 169 starting hands, and each one's exact equity against each other."""

from functools import cache
from pathlib import Path

import numpy as np

from games.bots.shark.arrays import Floats
from games.odds.heads_up import COMBO_BITS
from games.odds.ranges import CLASSES, COMBOS

MATCHUPS_FILE = Path(__file__).with_name("matchups.npy")

NAMES = list(CLASSES)
EXAMPLES = np.array([combos[0] for combos in CLASSES.values()])
"""One combination of each starting hand."""
_IS_OF = np.array([np.isin(np.arange(len(COMBOS)), combos) for combos in CLASSES.values()])
HAND_OF = _IS_OF.argmax(axis=0)
"""The starting hand of each combination."""
WAYS = _IS_OF.sum(axis=1)
"""How many combinations each starting hand has."""


@cache
def equities() -> Floats:
    """The equity of the row's hand against the column's, all-in before the flop."""
    table: Floats = np.load(MATCHUPS_FILE).astype(float)
    return table


@cache
def deals() -> Floats:
    """The chance that two players are dealt the row's hand and the column's."""
    fits = (COMBO_BITS[EXAMPLES, None] & COMBO_BITS == 0).astype(float)
    ways = WAYS[:, None] * (fits @ _IS_OF.T)
    chances: Floats = ways / ways.sum()
    return chances


def equities_against(weights: Floats) -> Floats:
    """Each starting hand's equity against a range, which has a weight for each starting hand."""
    shares: Floats = (deals() * equities()) @ weights / (deals() @ weights)
    return shares


@cache
def best(share: float) -> Floats:
    """The range of this share of the best hands, as judged against a player who folds the worst."""
    anything = equities_against(np.ones(len(WAYS)))
    order = np.argsort(-equities_against(1.0 * (anything > 0.52)))
    weights = np.empty(len(WAYS))
    weights[order] = WAYS[order].cumsum() <= share * len(COMBOS)
    return weights


@cache
def strengths() -> Floats:
    """For each combination, the share of all hands that are worse."""
    order = equities_against(best(0.5)).argsort()
    worse = np.empty(len(WAYS))
    worse[order] = (WAYS[order].cumsum() - WAYS[order] / 2) / WAYS.sum()
    by_combo: Floats = worse[HAND_OF]
    return by_combo

"""Ranks many hands at once, and computes their equity. It needs only the engine and NumPy.

Read in this order: patterns, tables, batch. Then, for odds: rankings, deal, shares.
"""

from games.odds.batch import strengths
from games.odds.deal import lead_changers, leaders, outs
from games.odds.shares import SAMPLES, equity, estimate, is_countable, samples_for

__all__ = [
    "SAMPLES",
    "equity",
    "estimate",
    "is_countable",
    "lead_changers",
    "leaders",
    "outs",
    "samples_for",
    "strengths",
]

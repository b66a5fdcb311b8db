"""Ranks many hands at once, and says how likely each is to win. The engine and NumPy only.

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

"""Ranks many hands at once, and says how likely each is to win. The engine and NumPy only.

Read in this order: patterns, scoring, tables, batch.
Then, for odds: deal, pot, boards, exact, sampling, lead.
"""

from games.odds.batch import strengths
from games.odds.exact import equity
from games.odds.lead import lead_changers, leaders
from games.odds.sampling import SAMPLES, estimate

__all__ = ["SAMPLES", "equity", "estimate", "lead_changers", "leaders", "strengths"]

"""Ranks many hands at once, and computes their equity. It needs only the engine and NumPy.

Read in this order: patterns, tables, rankings, batch. Then, for odds: deal, shares. Then, for
ranges: ranges, range_text, heads_up, range_shares, question.
"""

from games.odds.batch import strengths
from games.odds.deal import lead_changers, leaders, outs
from games.odds.heads_up import combo_equities
from games.odds.range_shares import RangeEquity, range_equity
from games.odds.range_text import RangeError, format_range, parse_range
from games.odds.ranges import ANY_TWO, CLASSES, COMBOS, COMBOS_WITH, GRID, Range, combo_index
from games.odds.shares import SAMPLES, equity, estimate, is_countable, samples_for

__all__ = [
    "ANY_TWO",
    "CLASSES",
    "COMBOS",
    "COMBOS_WITH",
    "GRID",
    "SAMPLES",
    "Range",
    "RangeEquity",
    "RangeError",
    "combo_equities",
    "combo_index",
    "equity",
    "estimate",
    "format_range",
    "is_countable",
    "lead_changers",
    "leaders",
    "outs",
    "parse_range",
    "range_equity",
    "samples_for",
    "strengths",
]

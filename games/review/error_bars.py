"""Lays out estimates along one axis, in percent of its width."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from games.bots.arena.report import Estimate
from games.review.charts import round_marks, short_dollars


@dataclass(frozen=True)
class Bar:
    low: float
    mean: float
    high: float


@dataclass(frozen=True)
class ErrorBars:
    bars: list[Bar]
    marks: list[tuple[float, str]]
    zero: float


def error_bars(estimates: Sequence[Estimate]) -> ErrorBars:
    """The axis always has zero on it, with some room on either side."""
    spans = [
        (each.mean - (each.margin or 0), each.mean, each.mean + (each.margin or 0))
        for each in estimates
    ]
    low, high = min(0, *(span[0] for span in spans)), max(0, *(span[2] for span in spans))
    room = (high - low) / 30 or 1
    # Round marks are whole numbers, and a game can be worth a fraction of a cent.
    scale: int = 10 ** max(0, -math.floor(math.log10(room)))
    marks = [mark / scale for mark in round_marks((low - room) * scale, (high + room) * scale)]

    def across(amount: float) -> float:
        return round(100 * (amount - marks[0]) / (marks[-1] - marks[0]), 2)

    return ErrorBars(
        [Bar(*map(across, span)) for span in spans],
        [(across(mark), short_dollars(mark)) for mark in marks],
        across(0),
    )

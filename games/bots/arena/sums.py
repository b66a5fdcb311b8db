"""Intervals and tiers, from the totals of blocks."""

import math
from collections.abc import Mapping, Sequence

from games.bots.arena.report import Estimate

_NORMAL = 1.959964
_T_FOR_FEW = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


class Sums:
    """Gives 95% intervals from the totals of blocks, in memory that does not grow with them.

    It counts in chips, so that nothing is rounded and equal bots score exactly zero.
    """

    def __init__(self, bots: int, chips_a_dollar: int = 1) -> None:
        self._chips_a_dollar = chips_a_dollar
        self.blocks = 0
        self.games = 0
        self.totals = [0] * bots
        # Sums of the products of two bots' totals. The last row and column count a block's games.
        self._products = [[0] * (bots + 1) for _ in range(bots + 1)]

    def add(self, totals: Sequence[int], games: int) -> None:
        self.blocks += 1
        self.games += games
        self.totals = [so_far + more for so_far, more in zip(self.totals, totals, strict=True)]
        values = (*totals, games)
        for row, one in zip(self._products, values, strict=True):
            for column, other in enumerate(values):
                row[column] += one * other

    def winnings(self, bot: int) -> Estimate:
        return self._estimate({bot: 1})

    def difference(self, bot: int, other: int) -> Estimate:
        """A paired estimate, since two bots' totals in one block are not independent."""
        return self._estimate({bot: 1, other: -1})

    def ranking(self) -> list[int]:
        return sorted(range(len(self.totals)), key=lambda bot: -self.totals[bot])

    def tiers(self) -> dict[int, int]:
        """Each bot's tier, from 1.

        A line is drawn only where every bot above it is significantly better than every bot below.
        Luck must then part all those pairs at once, so more bots bring no more false lines.
        """
        ranking, tiers, tier, last_in_tier = self.ranking(), {}, 0, -1
        for place, bot in enumerate(ranking):
            tiers[bot] = tier = tier + (place > last_in_tier)
            last_in_tier = max(last_in_tier, place)
            for lower in range(last_in_tier + 1, len(ranking)):
                if not self.difference(bot, ranking[lower]).is_significant:
                    last_in_tier = lower
        return tiers

    def _estimate(self, signs: Mapping[int, int]) -> Estimate:
        total = sum(sign * self.totals[bot] for bot, sign in signs.items())
        mean = total / self.games / self._chips_a_dollar
        if self.blocks < 2:
            return Estimate(mean, None)
        # A block's deviation is total - mean * games, which allows for a shorter last block. Each
        # deviation is multiplied by the number of all games, to keep it a whole number.
        weights = {bot: sign * self.games for bot, sign in signs.items()} | {-1: -total}
        squares = sum(
            weights[row] * weights[column] * self._products[row][column]
            for row in weights
            for column in weights
        )
        error = math.sqrt(squares * self.blocks / (self.blocks - 1)) / self.games**2
        return Estimate(mean, students_t(self.blocks - 1) * error / self._chips_a_dollar)


def students_t(freedom: int) -> float:
    """Student's t for a 95% interval. From 5 degrees of freedom, the series is within 0.001."""
    z = _NORMAL
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return _T_FOR_FEW.get(freedom) or sum(each / freedom**n for n, each in enumerate(terms))

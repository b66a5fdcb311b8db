"""95% intervals from the totals of blocks, in memory that does not grow with them."""

import math
from collections.abc import Mapping, Sequence

from games.bots.arena.report import Estimate

_NORMAL = 1.959964
_T_FOR_FEW = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


class Sums:
    """Whole numbers throughout, so that nothing is rounded and equal bots score exactly zero."""

    def __init__(self, bots: int) -> None:
        self.blocks = 0
        self.games = 0
        self.totals = [0] * bots
        # Of each two bots' totals. The last row and column are for the block's number of games.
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
        """Block by block, since what one bot wins is what another loses."""
        return self._estimate({bot: 1, other: -1})

    def _estimate(self, signs: Mapping[int, int]) -> Estimate:
        total = sum(sign * self.totals[bot] for bot, sign in signs.items())
        if self.blocks < 2:
            return Estimate(total / self.games, None)
        # A block is off by its total less the mean times its games, which suits a short last one.
        # That is multiplied by all the games here, to keep it whole.
        weights = {bot: sign * self.games for bot, sign in signs.items()} | {-1: -total}
        squares = sum(
            weights[row] * weights[column] * self._products[row][column]
            for row in weights
            for column in weights
        )
        error = math.sqrt(squares * self.blocks / (self.blocks - 1)) / self.games**2
        return Estimate(total / self.games, students_t(self.blocks - 1) * error)


def students_t(freedom: int) -> float:
    """So many standard errors hold 95%. From five on, a Cornish-Fisher series is within 0.001."""
    z = _NORMAL
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return _T_FOR_FEW.get(freedom) or sum(each / freedom**n for n, each in enumerate(terms))

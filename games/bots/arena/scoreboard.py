"""Adds up blocks, in order, and makes the report."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise

from games.bots.arena.block import Block, Extremes
from games.bots.arena.match import Match
from games.bots.arena.referee import Fault
from games.bots.arena.report import Estimate, Gap, Report, Result
from games.engine import DOLLAR, Amount, Chip

MOST_CURVE_POINTS = 256
# With fewer blocks, a lucky run of similar ones could make an interval look narrow.
FEWEST_BLOCKS_TO_STOP = 30
_NORMAL = 1.959964
_T_FOR_FEW = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764}


class Scoreboard:
    def __init__(self, match: Match) -> None:
        self.deals = 0
        self.first_faults: dict[int, Fault] = {}
        self._match = match
        self._bots = range(len(match.recipes))
        self._sums = Sums(len(self._bots), match.rules.chip)
        self._faults = [0 for _ in self._bots]
        self._extremes = [Extremes() for _ in self._bots]
        self._curve = [self._curve_point]
        self._blocks_between_points = 1

    def add(self, block: Block) -> None:
        self.deals += len(block.deals)
        self._sums.add(block.totals, len(block.deals) * len(self._bots))
        self.first_faults = block.first_faults | self.first_faults
        for bot in self._bots:
            self._faults[bot] += block.faults[bot]
            self._extremes[bot].add(block.extremes[bot])
        if self._sums.blocks % self._blocks_between_points == 0:
            self._curve.append(self._curve_point)
        if len(self._curve) > MOST_CURVE_POINTS:
            del self._curve[1::2]
            self._blocks_between_points *= 2

    def is_within(self, precision: float, *, fewest_blocks: int = FEWEST_BLOCKS_TO_STOP) -> bool:
        margins = (self._sums.winnings(bot).margin or 0 for bot in self._bots)
        return self._sums.blocks >= fewest_blocks and max(margins) <= precision

    def report(self, *, was_interrupted: bool = False) -> Report:
        match, names = self._match, self._match.names
        ranking = sorted(self._bots, key=lambda bot: -self._sums.totals[bot])
        return Report(
            rules=match.rules,
            money=match.money,
            seed=match.seed,
            block=match.block,
            deals=self.deals,
            was_interrupted=was_interrupted,
            results=tuple(map(self._result, self._bots)),
            gaps=tuple(
                Gap(names[ahead], names[behind], self._sums.difference(ahead, behind))
                for ahead, behind in pairwise(ranking)
            ),
            curve=tuple(dict([*self._curve, self._curve_point]).items()),
            command=match.command("--games", self.deals),
        )

    def _result(self, bot: int) -> Result:
        return Result(
            strategy=self._match.recipes[bot].typed,
            name=self._match.names[bot],
            winnings=self._sums.winnings(bot),
            faults=self._faults[bot],
            best=tuple(self._extremes[bot].best),
            worst=tuple(self._extremes[bot].worst),
        )

    @property
    def _curve_point(self) -> tuple[int, tuple[Amount, ...]]:
        return self.deals, tuple(map(self._match.rules.chip.dollars, self._sums.totals))


class Sums:
    """Gives 95% intervals from the totals of blocks, in memory that does not grow with them.

    It counts in chips, so that nothing is rounded and equal bots score exactly zero.
    """

    def __init__(self, bots: int, chip: Chip = DOLLAR) -> None:
        self._chips_a_dollar = chip.chips(1)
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

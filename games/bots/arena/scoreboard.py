"""Adds up blocks, in order, and makes the report."""

from itertools import pairwise

from games.bots.arena.block import Block
from games.bots.arena.faults import Fault
from games.bots.arena.highlights import Extremes
from games.bots.arena.interval import Sums
from games.bots.arena.match import Match
from games.bots.arena.report import Gap, Report, Result
from games.engine import ClassicRules

MOST_MOMENTS = 256
# With fewer, a few quiet blocks could pass for precision.
FEWEST_BLOCKS_TO_STOP = 30


class Scoreboard:
    def __init__(self, match: Match) -> None:
        self.deals = 0
        self.first_faults: dict[int, Fault] = {}
        self._match = match
        self._bots = range(len(match.recipes))
        self._sums = Sums(len(self._bots))
        self._faults = [0 for _ in self._bots]
        self._extremes = [Extremes() for _ in self._bots]
        self._curve = [self._moment]
        self._blocks_between_moments = 1

    def add(self, block: Block) -> None:
        self.deals += len(block.deals)
        self._sums.add(block.totals, len(block.deals) * len(self._bots))
        self.first_faults = block.first_faults | self.first_faults
        for bot in self._bots:
            self._faults[bot] += block.faults[bot]
            self._extremes[bot].add(block.extremes[bot])
        if self._sums.blocks % self._blocks_between_moments == 0:
            self._curve.append(self._moment)
        if len(self._curve) > MOST_MOMENTS:
            del self._curve[1::2]
            self._blocks_between_moments *= 2

    def is_within(self, precision: float, *, fewest_blocks: int = FEWEST_BLOCKS_TO_STOP) -> bool:
        margins = (self._sums.winnings(bot).margin or 0 for bot in self._bots)
        return self._sums.blocks >= fewest_blocks and max(margins) <= precision

    def report(self, *, was_interrupted: bool = False) -> Report:
        match, rules, names = self._match, self._match.rules, self._match.names
        ranking = sorted(self._bots, key=lambda bot: -self._sums.totals[bot])
        big_blind = rules.stakes.big_blind or None
        return Report(
            rules="holdem" if big_blind else "classic",
            money=match.money,
            fixed_bet=rules.fixed_bet if isinstance(rules, ClassicRules) else None,
            big_blind=big_blind,
            seed=match.seed,
            block=match.block,
            deals=self.deals,
            was_interrupted=was_interrupted,
            results=tuple(map(self._result, self._bots)),
            gaps=tuple(
                Gap(names[ahead], names[behind], self._sums.difference(ahead, behind))
                for ahead, behind in pairwise(ranking)
            ),
            curve=tuple(dict([*self._curve, self._moment]).items()),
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
    def _moment(self) -> tuple[int, tuple[int, ...]]:
        return self.deals, tuple(self._sums.totals)

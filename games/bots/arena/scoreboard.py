"""Adds up blocks, in order, and makes the report."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from games.bots.arena.block import Block, Extremes, Pair
from games.bots.arena.match import Match
from games.bots.arena.referee import Fault
from games.bots.arena.report import Disqualified, Estimate, Gap, Report, Result
from games.bots.arena.sums import Sums
from games.engine import Amount

MOST_CURVE_POINTS = 256
# With fewer blocks, a lucky run of similar ones could make an interval look narrow.
FEWEST_BLOCKS_TO_STOP = 30
# Two or three short meetings often end alike, and would give an interval of no width.
FEWEST_BLOCKS_FOR_LEAD = 5


class Scoreboard:
    def __init__(self, match: Match) -> None:
        self.deals = 0
        self.first_faults: dict[int, Fault] = {}
        self.match = match
        self._bots = range(len(match.recipes))
        chips = match.rules.chip.chips(1)
        self._sums = Sums(len(self._bots), chips)
        self._duels: dict[Pair, Sums] = defaultdict(lambda: Sums(1, chips))
        self._faults = [0 for _ in self._bots]
        self._extremes = [Extremes() for _ in self._bots]
        self._curve = [self._curve_point]
        self._blocks_between_points = 1

    def add(self, block: Block) -> None:
        self.deals += len(block.deals)
        self._sums.add(block.totals, len(block.deals) * self.match.seats)
        for pair, games in block.meetings.items():
            self._duels[pair].add([block.leads[pair]], games)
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

    def report(
        self, disqualified: Sequence[Disqualified] = (), *, was_interrupted: bool = False
    ) -> Report:
        match, names = self.match, self.match.names
        tiers = self._sums.tiers() if match.is_league else {}
        return Report(
            rules=match.rules,
            money=match.money,
            seed=match.seed,
            block=match.block,
            deals=self.deals,
            seats=match.seats,
            was_interrupted=was_interrupted,
            results=tuple(self._result(bot, tiers.get(bot)) for bot in self._bots),
            gaps=tuple(
                Gap(names[ahead], names[behind], self._sums.difference(ahead, behind))
                for ahead, behind in pairwise(self._sums.ranking())
            ),
            curve=tuple(dict([*self._curve, self._curve_point]).items()),
            command=match.command("--games", self.deals),
            disqualified=tuple(disqualified),
        )

    def _result(self, bot: int, tier: int | None) -> Result:
        return Result(
            strategy=self.match.recipes[bot].typed,
            name=self.match.names[bot],
            winnings=self._sums.winnings(bot),
            faults=self._faults[bot],
            best=tuple(self._extremes[bot].best),
            worst=tuple(self._extremes[bot].worst),
            tier=tier,
            against=tuple(self._lead(bot, other) for other in self._bots) if tier else (),
        )

    def _lead(self, bot: int, other: int) -> Estimate | None:
        duel = self._duels.get((min(bot, other), max(bot, other)))
        if duel is None:
            return None
        lead = duel.winnings(0)
        margin = lead.margin if duel.blocks >= FEWEST_BLOCKS_FOR_LEAD else None
        return Estimate(lead.mean if bot < other else 0 - lead.mean, margin)  # 0.0, and never -0.0

    @property
    def _curve_point(self) -> tuple[int, tuple[Amount, ...]]:
        return self.deals, tuple(map(self.match.rules.chip.dollars, self._sums.totals))

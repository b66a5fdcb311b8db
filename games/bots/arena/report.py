"""What a run of the arena found. The terminal and the site both say it in these words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.engine import Amount, Cards, GameRecord, Rules


@dataclass(frozen=True)
class Estimate:
    """Mean winnings in dollars a game, with their margin of error."""

    mean: float
    margin: float | None
    """Half the width of the 95% interval. One block alone gives none."""

    @property
    def low(self) -> float | None:
        return None if self.margin is None else self.mean - self.margin

    @property
    def high(self) -> float | None:
        return None if self.margin is None else self.mean + self.margin

    @property
    def is_significant(self) -> bool:
        return self.margin is not None and abs(self.mean) > self.margin

    def in_big_blinds_per_100(self, rules: Rules) -> "Estimate":
        scale = 100 / rules.chip.dollars(rules.stakes.big_blind)
        return Estimate(scale * self.mean, None if self.margin is None else scale * self.margin)


@dataclass(frozen=True)
class Highlight:
    """One of a bot's best or worst games. The record's players have the bots' names."""

    deal: int
    rotation: int
    """Both count from 1."""
    net: int
    record: GameRecord
    deck: Cards


@dataclass(frozen=True)
class Result:
    strategy: str
    """As it was typed."""
    name: str
    """Short, and unique in its run."""
    winnings: Estimate
    faults: int = 0
    best: tuple[Highlight, ...] = ()
    worst: tuple[Highlight, ...] = ()
    tier: int | None = None
    """In a league. Every bot of a tier is significantly better than every bot of a later one."""
    against: tuple[Estimate | None, ...] = ()
    """In a league, its lead over each bot in the games that they shared, if there were any."""


class Disqualified(NamedTuple):
    name: str
    reason: str
    strategy: str
    """As it was typed."""


@dataclass(frozen=True)
class Gap:
    """The difference between two bots that are next to each other in the ranking."""

    ahead: str
    behind: str
    difference: Estimate
    noun: str = field(default="game", compare=False)
    """What a deal is called. The terminal always says "game", as its flags do."""

    @property
    def verdict(self) -> str:
        gap, names = self.difference, f"{self.ahead} and {self.behind}"
        if gap.margin is None:
            return f"One block is too few to tell {names} apart."
        if gap.mean == gap.margin == 0:
            return f"{names} won exactly the same in every block: no significant difference."
        size = f"{dollars(gap.mean, gap.margin)} ± {dollars(gap.margin, gap.margin)} a {self.noun}"
        if gap.is_significant:
            return f"{self.ahead} did better than {self.behind}, by {size}."
        return f"The difference between {names}, {size}, is not significant: it may be luck."


@dataclass(frozen=True)
class Report:
    rules: Rules
    money: int
    seed: int
    block: int
    deals: int
    """How many each bot played. Each is played once for each seat."""
    seats: int
    was_interrupted: bool
    results: tuple[Result, ...]
    """In the order given."""
    gaps: tuple[Gap, ...]
    """From the top of the ranking down."""
    curve: tuple[tuple[int, tuple[Amount, ...]], ...]
    """At most a few hundred points: the deals so far, and each bot's total dollars by then."""
    command: str
    """Plays the same run again."""
    disqualified: tuple[Disqualified, ...] = ()

    @property
    def is_league(self) -> bool:
        return self.results[0].tier is not None

    @property
    def games(self) -> int:
        return self.deals * len(self.results)

    @property
    def ranking(self) -> list[Result]:
        return sorted(self.results, key=lambda result: -result.winnings.mean)


def places_of(ranking: Sequence[Result]) -> list[int]:
    """Tied bots share a place."""
    means = [result.winnings.mean for result in ranking]
    return [means.index(mean) + 1 for mean in means]


def tiers_in_words(tiers: int) -> str:
    if tiers == 1:
        return "All are in one tier: no group did significantly better than all the rest."
    return "Each bot did significantly better than every bot in a later tier."


def decimals_for(margin: float | None) -> int:
    """Cents, or as many places as show two digits of the margin."""
    return min(6, max(2, 1 - math.floor(math.log10(margin)))) if margin else 2


def dollars(amount: float, margin: float | None) -> str:
    return f"${amount:,.{decimals_for(margin)}f}"

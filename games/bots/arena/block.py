"""Plays a block of deals. Each block has fresh bots, and is one sample in the statistics."""

from collections import Counter
from collections.abc import Mapping, MutableSequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Self

from games.bots.arena.match import Match
from games.bots.arena.referee import Call, Fault, Referee, StoppedByFaultError, run_imports
from games.bots.arena.report import Highlight
from games.engine import Game, RulesError

HIGHLIGHTS_KEPT = 3

Pair = tuple[int, int]


@dataclass
class Extremes:
    """A bot's largest wins and losses, at most one for each deal. A tie keeps the earlier game."""

    best: list[Highlight] = field(default_factory=list)
    worst: list[Highlight] = field(default_factory=list)

    def consider(self, game: Game, rotation: int, net: int) -> None:
        kept = self.best if net > 0 else self.worst
        if abs(net) > (abs(kept[-1].net) if len(kept) == HIGHLIGHTS_KEPT else 0):
            _keep(kept, [Highlight(game.number, rotation, net, game.record(), game.deck.order)])

    def add(self, later: Self) -> None:
        _keep(self.best, later.best)
        _keep(self.worst, later.worst)


def _keep(kept: list[Highlight], more: list[Highlight]) -> None:
    largest_by_deal: dict[int, Highlight] = {}
    for highlight in sorted(kept + more, key=lambda highlight: -abs(highlight.net)):
        largest_by_deal.setdefault(highlight.deal, highlight)
    kept[:] = list(largest_by_deal.values())[:HIGHLIGHTS_KEPT]


@dataclass
class Block:
    deals: range
    totals: list[int]
    """Each bot's chips over all rotations."""
    faults: list[int]
    extremes: list[Extremes]
    first_faults: dict[int, Fault] = field(default_factory=dict)
    meetings: Counter[Pair] = field(default_factory=Counter)
    """In a league, how many games two bots shared. The lower number comes first."""
    leads: Counter[Pair] = field(default_factory=Counter)
    """How many more chips the first won than the second, in those games."""


Outcome = Block | StoppedByFaultError | RulesError
"""A block's scores, or what spoiled it."""


def play_block(
    match: Match,
    deals: range,
    pulse: MutableSequence[int] | None = None,
    fatal: Mapping[Call, Fault] | None = None,
    *,
    is_first: bool = True,
) -> Outcome:
    """`is_first` is whether this process has yet to load the match's bots."""
    bots, pulse = range(len(match.recipes)), pulse or [0] * len(Call._fields)
    block = Block(deals, [0 for _ in bots], [0 for _ in bots], [Extremes() for _ in bots])
    try:
        if is_first:
            run_imports(match, deals[0], pulse)
        for table, numbers in match.tables(deals):
            referees = [
                Referee(match, turn, seating, first_deal=numbers[0], pulse=pulse, fatal=fatal or {})
                for turn, seating in enumerate(match.seatings(table, numbers[0]), start=1)
            ]
            _play_table(match, referees, numbers, block)
    except (StoppedByFaultError, RulesError) as error:
        return error
    if block.first_faults and not match.folds_on_fault:
        return StoppedByFaultError(*block.first_faults.values())
    return block


def _play_table(match: Match, referees: list[Referee], deals: range, block: Block) -> None:
    totals = dict.fromkeys(sorted(referees[0].seating), 0)
    for deal in deals:
        deck = match.deck_of(deal)
        for referee in referees:
            game = referee.play(deal, deck.again())
            for bot, player in zip(referee.seating, game.players, strict=True):
                net = player.money - match.money
                totals[bot] += net
                if match.keeps_highlights:
                    block.extremes[bot].consider(game, referee.rotation, net)
            for fault in referee.faults:
                block.faults[fault.call.bot] += 1
                block.first_faults.setdefault(fault.call.bot, fault)
    for bot, total in totals.items():
        block.totals[bot] += total
    if match.is_league:
        for bot, other in combinations(totals, 2):
            block.meetings[bot, other] += len(deals) * len(referees)
            block.leads[bot, other] += totals[bot] - totals[other]

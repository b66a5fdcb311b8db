"""Plays a block of deals. Each block has fresh bots, and is one sample in the statistics."""

from collections.abc import Mapping, MutableSequence
from dataclasses import dataclass, field
from typing import Self

from games.bots.arena.match import Match
from games.bots.arena.referee import Call, Fault, Referee, StoppedByFaultError
from games.bots.arena.report import Highlight
from games.engine import Game

HIGHLIGHTS_KEPT = 3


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


def play_block(
    match: Match,
    deals: range,
    pulse: MutableSequence[int] | None = None,
    fatal: Mapping[Call, Fault] | None = None,
) -> Block | Fault:
    """The block's scores, or the fault that stopped it."""
    try:
        return _play(match, deals, pulse or [0] * len(Call._fields), fatal or {})
    except StoppedByFaultError as stop:
        return stop.fault


def _play(
    match: Match, deals: range, pulse: MutableSequence[int], fatal: Mapping[Call, Fault]
) -> Block:
    bots = range(len(match.recipes))
    block = Block(deals, [0 for _ in bots], [0 for _ in bots], [Extremes() for _ in bots])
    referees = [
        Referee(match, rotation, seating, first_deal=deals[0], pulse=pulse, fatal=fatal)
        for rotation, seating in enumerate(match.seatings_from(deals[0]), start=1)
    ]
    for deal in deals:
        deck = match.deck_of(deal)
        for referee in referees:
            game = referee.play(deal, deck.again())
            for bot, player in zip(referee.seating, game.players, strict=True):
                net = player.money - match.money
                block.totals[bot] += net
                if match.keeps_highlights:
                    block.extremes[bot].consider(game, referee.rotation, net)
            for fault in referee.faults:
                block.faults[fault.call.bot] += 1
                block.first_faults.setdefault(fault.call.bot, fault)
    return block

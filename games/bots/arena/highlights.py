"""A bot's largest wins and losses."""

from dataclasses import dataclass, field
from typing import Self

from games.bots.arena.report import Highlight
from games.engine import Game

KEPT = 3


@dataclass
class Extremes:
    """Each is from another deal. Of games that are equal, the earlier stays."""

    best: list[Highlight] = field(default_factory=list)
    worst: list[Highlight] = field(default_factory=list)

    def consider(self, game: Game, rotation: int, net: int) -> None:
        kept = self.best if net > 0 else self.worst
        if abs(net) > (abs(kept[-1].net) if len(kept) == KEPT else 0):
            _keep(kept, [Highlight(game.number, rotation, net, game.record(), game.deck.order)])

    def add(self, later: Self) -> None:
        _keep(self.best, later.best)
        _keep(self.worst, later.worst)


def _keep(kept: list[Highlight], more: list[Highlight]) -> None:
    largest_by_deal: dict[int, Highlight] = {}
    for highlight in sorted(kept + more, key=lambda highlight: -abs(highlight.net)):
        largest_by_deal.setdefault(highlight.deal, highlight)
    kept[:] = list(largest_by_deal.values())[:KEPT]

"""Omaha: four own cards, of which a hand uses exactly two, with three of the board."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, product, starmap
from operator import attrgetter

from games.engine.betting.structures import POT_LIMIT, Betting
from games.engine.cards.card import Cards
from games.engine.cards.hand import Hand
from games.engine.variants.holdem import HoldemRules


@dataclass(frozen=True)
class OmahaRules(HoldemRules):
    name, label = "omaha", "Omaha"
    hole_cards = 4
    how_to_win = "The best hand of exactly two own cards and three community cards wins each pot."

    betting: Betting = POT_LIMIT

    def hand(self, cards: Cards, board: Cards) -> Hand:
        return max(starmap(super().hand, choices(cards, board)), key=attrgetter("strength"))


def choices(cards: Cards, board: Cards) -> Iterator[tuple[Cards, Cards]]:
    """Every two own cards with every three of the board. Before the flop, with none."""
    return product(combinations(cards, 2), combinations(board, min(3, len(board))))

"""Finds a player's clear mistakes, from what they could know at the time and nothing else.

Read in this order: turns, showdowns, readings, spot, and then with_blinds and classic.
"""

from typing import NamedTuple

from games.engine import GameRecord
from games.review.mistakes.turns import turns_of

VERSION = 1
"""Raise this when the verdicts change, so that stored reviews are worked out again."""


class Mistake(NamedTuple):
    action: int
    """Its number among all the game's actions, from 1, as in a replay's links."""
    round: int
    cost: int
    """In chips, on average, beside the better action."""
    advice: str


def mistakes_of(game: GameRecord, seat: int) -> list[Mistake]:
    """For any built-in variant. House rules change what a hand is worth in ways of their own."""
    # NumPy is slow to load, and only a worker process comes here.
    from games.review.mistakes.classic import ClassicSpot
    from games.review.mistakes.with_blinds import BlindsSpot

    spot = BlindsSpot if game.rules.has_blinds else ClassicSpot
    return [
        Mistake(turn.number, turn.view.round, *verdict)
        for turn in turns_of(game, seat)
        if (verdict := spot(turn.view).verdict_on(turn.action))
    ]

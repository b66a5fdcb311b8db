"""What the opponents may hold, and how they may answer a bet. A mistake is one in every reading."""

import math
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

import numpy as np

from games.bots.shark.ranges import ranges_of
from games.engine import ActionKind, HoldemRules, View
from games.odds.ranges import Floats
from games.review.mistakes.showdowns import Showdowns

WHIM = 0.1
"""People do not play by the book, so even the likely range has this share of random cards."""
DOUBT = 1 / 3
"""This much of a loose range is random cards, and this much of a tight one is monsters."""
MONSTERS = 0.05
"""The best hands on a board, as a share of all hands."""
_FORCE = {ActionKind.CALL: 1, ActionKind.BET: 2, ActionKind.RAISE: 5}


class Width(Enum):
    LIKELY = auto()
    LOOSE = auto()
    TIGHT = auto()


class Reading(NamedTuple):
    width: Width
    stickiness: float
    """How often they play on against a bet, beside what its size would have them do."""


READINGS = [Reading(*each) for each in product(Width, (1.0, 0.6, 1.4))]
LIKELY = READINGS[0]


def has_close_reading(view: View) -> bool:
    """The shark follows ranges action by action, but only in Hold'em with one board."""
    return type(view.rules) is HoldemRules and not view.second_board


def ranges_by_width(view: View, showdowns: Showdowns) -> dict[Width, dict[int, Floats]]:
    """Then by seat. Somebody who has not acted holds any cards, and there is no doubt of that."""
    any_cards = showdowns.any_cards
    found = ranges_of(view) if has_close_reading(view) else _rough_ranges(view, showdowns)
    read = {seat: weights.astype(np.float64) for seat, weights in found.items()}
    likely, loose, tight = dict(read), dict(read), dict(read)
    monsters = strongest(any_cards, showdowns, MONSTERS) / MONSTERS
    for seat in read.keys() & {turn.seat for turn in view.history}:
        better_half = 2 * strongest(read[seat], showdowns, 1 / 2)
        likely[seat] = (1 - WHIM) * read[seat] + WHIM * any_cards
        loose[seat] = (1 - DOUBT) * read[seat] + DOUBT * any_cards
        tight[seat] = (1 - DOUBT) * better_half + DOUBT * monsters
    return {Width.LIKELY: likely, Width.LOOSE: loose, Width.TIGHT: tight}


def strongest(weights: Floats, showdowns: Showdowns, share: float) -> Floats:
    """The best hands of a range, up to this share of its weight."""
    best_first = np.argsort(-showdowns.strengths, kind="stable")
    ordered, part = weights[best_first], np.empty_like(weights)
    part[best_first] = np.clip(share * weights.sum() - (ordered.cumsum() - ordered), 0, ordered)
    return part


def _rough_ranges(view: View, showdowns: Showdowns) -> dict[int, Floats]:
    """The more chips somebody has put in, and the more lately, the likelier their best hands."""
    ranges = {}
    for each in view.players:
        if not (each.has_folded or each.seat == view.seat):
            weights = showdowns.any_cards * showdowns.strengths ** _force(view, each.seat)
            ranges[each.seat] = weights / weights.sum()
    return ranges


def _force(view: View, seat: int) -> float:
    turns = [turn for turn in view.history if turn.seat == seat]
    if not view.rules.has_blinds:  # the least bet only keeps a player in, so it says little
        least = view.rules.fixed_bet or 1
        return sum(0.5 + math.log2(max(1, turn.amount / least)) for turn in turns)
    force = 0.0
    for turn in turns:
        is_before_flop = turn.round == 1 and turn.kind == ActionKind.RAISE
        kind = ActionKind.BET if is_before_flop else turn.kind
        force += _FORCE.get(kind, 0) * 0.5 ** (view.round - turn.round)
    bet = next(each.bet for each in view.players if each.seat == seat)
    return force * (1 + 2 * bet / view.pot)

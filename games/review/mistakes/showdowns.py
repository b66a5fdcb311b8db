"""How one hand does against every hand that an opponent can hold, on the boards that can come.

A *runout* is one way to finish the board. A *portion* is a part of the pot with a winner of its
own: a board's, or the high or the low half of that.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.engine import Cards, Rules, View
from games.odds import COMBOS
from games.odds.patterns import Integers, indexes, key_of
from games.odds.ranges import Floats
from games.odds.rankings import ranking_of
from games.odds.shares import rank_deals

RUNOUTS_BEFORE_FLOP, RUNOUTS_LATER = 800, 200
_ANY_LOW = 1 << 28  # more than any high hand's strength

# Whoever ties with n others gets 1/(n+1), which is the integral of t**n from 0 to 1. So to count
# each tie as t, and integrate, splits a pot among any number of players.
_NODES, _NODE_WEIGHTS = np.polynomial.legendre.leggauss(5)
_TIE_VALUES, _TIE_WEIGHTS = (_NODES[:, None, None] + 1) / 2, _NODE_WEIGHTS / 2


class Rival(NamedTuple):
    """An opponent's chances, with a column for each runout, and a row for each portion."""

    folds: Floats
    loses: Floats
    ties: Floats
    fits: Floats
    """How much of their range holds none of the runout's cards."""

    def staying(self) -> "Rival":
        return self._replace(folds=0 * self.folds)

    def without_ties(self) -> "Rival":
        return self._replace(ties=0 * self.ties)


class Showdowns:
    def __init__(self, view: View) -> None:
        boards = (view.board, view.second_board) if view.second_board else (view.board,)
        field, own = _field(type(view.rules), boards), indexes(view.cards)
        can_come = ~np.isin(field.runouts, own).any(axis=0)
        scores = field.scores[:, can_come]
        own_scores = _scores(type(view.rules), own[None], boards, field.runouts[:, can_come])
        self.strengths = field.strengths
        """Each hand's place among all hands on this board, from 0 to 1. Draws count."""
        can_be_held = field.can_be_held & ~np.isin(field.hands, own).any(axis=1)
        self.any_cards: Floats = can_be_held / can_be_held.sum()
        """The range of a player of whom nothing is known."""
        self.is_sample = len(field.runouts) > 1
        self._fits = field.fits[can_come]
        self._loses = (scores < own_scores) * self._fits
        self._ties = (scores == own_scores) * self._fits
        self.can_lose = bool(((scores > own_scores) & can_be_held).any())

    def rival(self, weights: Floats, staying: Floats) -> Rival:
        """`weights` is their range, and `staying` the part of it that does not fold."""
        whole, part = ((each / weights.sum()).astype(np.float32) for each in (weights, staying))
        fits = np.maximum(self._fits @ whole, 1e-9)
        folds = self._fits @ (whole - part)
        return Rival(folds / fits, self._loses @ part / fits, self._ties @ part / fits, fits)

    def share(self, rivals: Sequence[Rival]) -> Floats:
        """Of a pot, on each runout. It ignores that the rivals cannot hold each other's cards."""
        wins = np.ones((len(_TIE_WEIGHTS), *self._ties.shape[:2]))
        for each in rivals:
            wins *= each.folds + each.loses + _TIE_VALUES * each.ties
        shares: Floats = _TIE_WEIGHTS @ wins.mean(axis=1)
        return shares


class _Field(NamedTuple):
    """What does not depend on the player's own cards, so that all hands share the pre-flop work."""

    hands: Integers
    can_be_held: NDArray[np.bool]
    runouts: Integers
    fits: NDArray[np.float32]
    scores: Integers
    strengths: Floats


@lru_cache(maxsize=8)
def _field(variant: type[Rules], boards: tuple[Cards, ...]) -> _Field:
    """With more than two cards each, the hands are a sample as large as Hold'em's 1,326."""
    random = np.random.default_rng(0)
    deck = np.setdiff1d(indexes(variant.deck), indexes(sum(boards, ())))

    def draws(size: int, count: int) -> Integers:
        return random.permuted(np.tile(deck, (count, 1)), axis=1)[:, :size]

    hands = COMBOS if variant.hole_cards == 2 else draws(variant.hole_cards, len(COMBOS))
    to_come = len(boards) * (variant.board_cards() - len(boards[0]))
    if to_come > 1:
        runouts = draws(to_come, RUNOUTS_LATER if boards[0] else RUNOUTS_BEFORE_FLOP).T
    else:
        runouts = deck[None] if to_come else np.empty((0, 1), deck.dtype)
    can_be_held = _bits(hands.T) & ~_bits(deck) == 0
    fits = can_be_held & (_bits(runouts)[:, None] & _bits(hands.T) == 0)
    scores = np.where(fits, _scores(variant, hands, boards, runouts), -1)
    strengths = _strengths(scores, fits)
    return _Field(hands, can_be_held, runouts, fits.astype(np.float32), scores, strengths)


def _bits(cards: Integers) -> Integers:
    bits: Integers = (1 << cards.astype(np.int64)).sum(axis=0)
    return bits


def _scores(
    variant: type[Rules], hands: Integers, boards: tuple[Cards, ...], runouts: Integers
) -> Integers:
    """By portion, runout and hand. The highest score wins."""
    ranking, own, portions = ranking_of(variant), hands.T[:, :, None], []
    assert ranking, "every built-in variant has lookup tables"
    for board, rest in zip(boards, np.split(runouts, len(boards)), strict=True):
        whole = np.vstack([indexes(board)[:, None].repeat(rest.shape[1], axis=1), rest])
        portions.append(highs := rank_deals(ranking, own, whole))
        if (lows := ranking.lows(own, key_of(whole))) is not None:
            portions.append(np.where(lows, _ANY_LOW + lows, highs))
    return np.array([each.T for each in portions])


def _strengths(scores: Integers, fits: NDArray[np.bool]) -> Floats:
    """Squaring puts a draw, which ends up very good or very bad, above a hand that stays weak."""
    places = np.array([[_places(runout) for runout in portion] for portion in scores])
    squares = (places.mean(axis=0) ** 2).sum(axis=0) / np.maximum(1, fits.sum(axis=0))
    return _places(np.where(fits.any(axis=0), squares, -1))


def _places(scores: Integers | Floats) -> Floats:
    """The share of the hands that are no better. A negative score is of no hand, and gets 0."""
    _, groups, sizes = np.unique(scores, return_inverse=True, return_counts=True)
    absent = np.count_nonzero(scores < 0)
    places: Floats = (sizes.cumsum()[groups] - absent) / (len(scores) - absent)
    return places

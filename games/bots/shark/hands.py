"""What each of the 1,326 combinations is worth on a board, as the shark's networks see it."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from games.bots.shark import starting_hands
from games.bots.shark.arrays import Flags, Floats, Integers, columns
from games.bots.shark.starting_hands import EXAMPLES, HAND_OF
from games.engine import ALL_CARDS, Cards, Hand, Value
from games.odds.heads_up import COMBO_BITS, combo_strengths, levels_of
from games.odds.ranges import COMBOS
from games.odds.rankings import Ranking

RUNOUTS = 48
STRONG = 0.2
"""The share of starting hands that stands for a player who has shown strength."""

_LOW, _HIGH = COMBOS.T >> 2
_SUITS = COMBOS.T & 3
_RUNS = np.array([np.arange(low, low + 5) % len(Value) for low in range(-1, len(Value) - 4)])


class Hands(NamedTuple):
    inputs: Floats
    """A row for each combination."""
    ahead: Floats
    """The share of all hands that each combination beats so far."""
    equity: Floats
    """About the share that it will beat at the river."""
    levels: Integers
    """A row for each of some ways to finish the board, as `showdown_levels` gives them."""


def showdown_levels(boards: Integers) -> Integers:
    """A row for each board, in which a better combination has a higher number, from 1.

    A combination that needs one of the board's cards has 0.
    """
    taken = (1 << boards.astype(np.int64)).sum(axis=0)
    is_live: Flags = taken[:, None] & COMBO_BITS == 0
    return levels_of(combo_strengths(Ranking(Hand), np.arange(len(COMBOS)), boards) * is_live)


@cache
def before_the_flop() -> Floats:
    """A row of inputs for each starting hand."""
    low, high, suits = _LOW[EXAMPLES], _HIGH[EXAMPLES], _SUITS[:, EXAMPLES]
    shares = (1, 0.5, STRONG, 0.08, 0.03)
    equities = [starting_hands.equities_against(starting_hands.best(each)) for each in shares]
    return columns(
        *((each - each.mean()) / each.std() for each in equities),
        *(2 * (low == high), 2 * (suits[0] == suits[1]), high / 4 - 2, low / 4 - 1),
        *(high - low == gap for gap in (1, 2, 3, 4)),
        *(high == value for value in range(8, len(Value))),
        *(low >= value for value in (4, 8, 10, 11)),
    )


@lru_cache(maxsize=16)
def on_board(cards: Cards) -> Hands:
    """On a flop, a turn or a river, in the order dealt."""
    board = np.array([card.index for card in cards])
    now = showdown_levels(board[:, None])
    levels = now if len(board) == 5 else showdown_levels(_runouts(board))
    beats_now, loses_now = (each.take(now[0]) for each in _shares_beaten(now, now.max() + 1))

    # Numbers the levels of all the runouts, one runout after another.
    width = levels.max() + 1
    places = levels + width * np.arange(len(levels))[:, None]
    beats, _ = _shares_beaten(places, width)
    beats_strong, _ = _shares_beaten(places[:, starting_hands.best(STRONG)[HAND_OF] > 0], width)
    # What a hand is worth at the river, to one who wants any winner, a good one or a great one.
    by_place = np.column_stack([beats, beats_strong, beats**4, beats**16]).astype(np.float32)
    totals = by_place.take(places, axis=0).sum(axis=0)
    mean, against_strong, good, great = totals.T / np.maximum(np.count_nonzero(levels, axis=0), 1)
    inputs = columns(
        *(5 * mean - 2.5, 5 * against_strong - 2, 4 * good - 1, 4 * great, 4 * beats_now - 2),
        *(-np.log(1.01 - mean) - 1, -np.log(0.002 + loses_now) / 1.5 - 1),
        *(8 * (mean - beats_now), 8 * (good - mean**4), 4 * (1 - beats_now - loses_now)),
        *_own_cards(board),
        *_texture(board),
    )
    return Hands(inputs, beats_now, mean, levels.astype(np.int16))


def share_ahead_of(inputs: Floats) -> Floats:
    """The share of all hands that beat each of these so far, read back from `Hands.inputs`."""
    shares: Floats = np.exp(-1.5 * (inputs[:, 6] + 1)) - 0.002
    return shares


def _runouts(board: Integers) -> Integers:
    """A column for each. Every card comes about equally often, so that outs count in full."""
    deck = np.random.default_rng(0).permutation(np.setdiff1d(np.arange(len(ALL_CARDS)), board))
    to_come = [deck[start : start + RUNOUTS] for start in range(5 - len(board))]
    return np.vstack([board[:, None].repeat(RUNOUTS, axis=1), *to_come])


def _shares_beaten(places: Integers, width: int) -> tuple[Floats, Floats]:
    """For each level of each board: the share of these hands that it beats, with half of those
    that it ties, and the share that beats it."""
    at_level = np.bincount(places.ravel(), minlength=len(places) * width).reshape(-1, width) * 1.0
    at_level[:, 0] = 0
    at_level /= at_level.sum(axis=1, keepdims=True)
    up_to = at_level.cumsum(axis=1)
    return (up_to - at_level / 2).ravel(), (1 - up_to).ravel()


def _own_cards(board: Integers) -> list[Floats | Flags]:
    """What strength alone leaves out: the hand's place in a range, and the hands that it blocks."""
    values, by_suit = board >> 2, np.bincount(board & 3, minlength=4)
    with_suit = by_suit[_SUITS]
    is_suited = _SUITS[0] == _SUITS[1]
    flush_cards = with_suit.max(axis=0) + 1 + is_suited
    flush_value = np.where(with_suit[1] >= 3, _HIGH, np.where(with_suit[0] >= 3, _LOW, -1))
    is_on_board = np.bincount(values, minlength=len(Value)) > 0
    return [
        *(before_the_flop()[HAND_OF, 0], _HIGH / 4 - 2, _LOW / 4 - 1, _LOW == _HIGH),
        *(flush_cards == 3, flush_cards == 4, ((flush_value + 1) / len(Value)) ** 2),
        *(is_on_board[_LOW] | is_on_board[_HIGH], (values[-1] == _LOW) | (values[-1] == _HIGH)),
        (values.max() < _LOW) / 2 + (values.max() < _HIGH) / 2,
    ]


def _texture(board: Integers) -> list[float]:
    values, by_suit = board >> 2, np.bincount(board & 3)
    counts = np.bincount(values, minlength=len(Value))
    in_runs = (counts[_RUNS] > 0).sum(axis=1)
    return [
        *(values.max() / 3 - 3, values.mean() / 2 - 3, values[-1] / 4 - 1.5, counts[-1] > 0),
        *(len(board) - np.count_nonzero(counts), counts[values[-1]] > 1),
        *(by_suit.max() - 2, by_suit.max() > 2, by_suit[board[-1] & 3] > 2),
        *((in_runs >= 3).sum() / 2, in_runs.max() > 3),
    ]


def strengths(board: Cards) -> Floats:
    """For each combination, from 0 for the worst to 1 for the best."""
    return on_board(board).equity if board else starting_hands.strengths()


def liking_for_bet(strengths: Floats, pots: Floats) -> Floats:
    """How likely a player of no known style is to bet this many pots with a hand, as against with
    an average one: the larger the bet, the better the hand."""
    power = np.clip(pots - 0.5, 0, 25)
    likings: Floats = (1 + power) * strengths**power
    return likings

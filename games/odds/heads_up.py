"""Every combination against one range, on many boards at once.

Comparing each combination with each other would take 1,326 squared steps a board. Instead, a
board's hands are put in order, and a running total gives the weight that each one beats. The same
total, kept for each card, then takes out the hands that share a card with it.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from games.engine import ALL_CARDS, Card, CardError, Rules, Suit
from games.engine.showdown import check_deal
from games.odds.deal import HOLDEM
from games.odds.patterns import Integers, indexes, key_of, mask_of
from games.odds.ranges import ANY_TWO, COMBOS, Floats, Range
from games.odds.rankings import Ranking, ranking_of
from games.odds.tables import flush_strengths, value_strengths

_CHUNK = 24  # boards at a time, which keeps the work in the processor's cache
_SAMPLED_BOARDS = 1_000
_ROUNDING = 1e-13
_KEYS = key_of(COMBOS.T)
_MASKS = np.array([mask_of(COMBOS.T, suit) for suit in range(len(Suit))])
_CARD_BITS = 1 << np.arange(len(ALL_CARDS))
COMBO_BITS = _CARD_BITS[COMBOS].sum(axis=1)
"""A bit for each of a combination's cards, so that one AND finds a shared card."""


def range_ranking(rules: Rules) -> Ranking:
    """Refuses a variant whose hands a range cannot describe, or the tables cannot rank."""
    if rules.hole_cards != 2:
        raise CardError(
            f"a range is of two-card hands, and {rules.label} deals {rules.hole_cards}: "
            "give each hand's cards"
        )
    ranking = ranking_of(type(rules))
    if ranking is None or type(ranking) is not Ranking:
        raise CardError(f"{rules.label} has a showdown of its own: give each hand's cards")
    return ranking


def cards_left(rules: Rules, board: Sequence[Card], dead: Sequence[Card]) -> list[Card]:
    check_deal(rules, [], board, dead)
    seen = {card.index for card in (*board, *dead)}
    return [card for card in rules.deck if card.index not in seen]


def within(hands: Range, deck: Sequence[Card]) -> Range:
    """The part of a range that this deck can deal."""
    return Range(hands.weights * (COMBO_BITS & ~_CARD_BITS[indexes(deck)].sum() == 0))


def combo_equities(
    opponent: Range,
    board: Sequence[Card] = (),
    dead: Sequence[Card] = (),
    *,
    runouts: int | None = None,
    rules: Rules = HOLDEM,
) -> Floats:
    """The equity of each row of `COMBOS` against the range, or NaN if the two cannot meet.

    It is exact from the flop on, unless `runouts` allows fewer boards than can come. Otherwise the
    boards are a sample with a fixed seed, of 1,000 by default.
    """
    deck = cards_left(rules, board, dead)
    mine = np.flatnonzero(within(ANY_TWO, deck).weights)
    boards = boards_to_come(board, deck, runouts)
    won, met = showdowns(range_ranking(rules), mine, within(opponent, deck), boards)
    equities = np.full(len(COMBOS), np.nan)
    equities[mine[met > 0]] = won[met > 0] / met[met > 0]
    return equities


def boards_to_come(board: Sequence[Card], deck: list[Card], most: int | None = None) -> Integers:
    """A column for each way to finish the board, or for a sample of `most` of them."""
    to_come, random = 5 - len(board), np.random.default_rng(0)
    if to_come > 2:
        decks = np.tile(indexes(deck), (most or _SAMPLED_BOARDS, 1))
        draws = random.permuted(decks, axis=1)[:, :to_come]
    else:
        draws = np.array(list(combinations(indexes(deck).tolist(), to_come)), np.int16)
        if most is not None and most < len(draws):
            draws = random.choice(draws, most, replace=False)
    return np.vstack([indexes(board)[:, None].repeat(len(draws), axis=1), draws.T])


def showdowns(
    ranking: Ranking, mine: Integers, opponent: Range, boards: Integers
) -> tuple[Floats, Floats]:
    """For each of the combinations `mine`, summed over the boards: the opponent's weight that it
    beats, with half of what it ties, and the weight that it meets."""
    combos = np.union1d(mine, np.flatnonzero(opponent.weights))
    won, met = np.zeros((2, len(combos)))
    for start in range(0, boards.shape[1], _CHUNK):
        chunk = boards[:, start : start + _CHUNK]
        is_live = _CARD_BITS[chunk].sum(axis=0)[:, None] & COMBO_BITS[combos] == 0
        levels = levels_of(combo_strengths(ranking, combos, chunk) * is_live)
        beaten, faced = _compare(combos, levels, opponent.weights[combos] * is_live)
        won += (beaten * is_live).sum(axis=0)
        met += (faced * is_live).sum(axis=0)
    # Subtracting leaves a trace of rounding where there should be nothing.
    trace = _ROUNDING * opponent.weights.sum() * boards.shape[1]
    met[met <= trace] = 0
    won = np.where(won <= trace, 0, np.where(met - won <= trace, met, won))
    places = np.searchsorted(combos, mine)
    return won[places], met[places]


def combo_strengths(ranking: Ranking, combos: Integers, boards: Integers) -> Integers:
    """A row for each board. It is meaningless for a combination that shares a card with it."""
    size = len(boards) + 2
    strengths = value_strengths(key_of(boards)[:, None] + _KEYS[combos], size, ranking.hand_type)
    for suit, own in enumerate(_MASKS):
        masks = mask_of(boards, suit)
        rows = np.flatnonzero(np.bitwise_count(masks) >= 3)
        flushes = flush_strengths(masks[rows, None] | own[combos], ranking.hand_type)
        strengths[rows] = np.maximum(strengths[rows], flushes)
    return strengths


def levels_of(strengths: Integers) -> Integers:
    """Numbers each row's different strengths from 0 up. A board allows only about a hundred."""
    order = strengths.argsort(axis=1) + np.arange(0, strengths.size, strengths.shape[1])[:, None]
    ordered = strengths.take(order)
    levels = np.zeros(strengths.size, np.intp)
    levels[order[:, 1:]] = (ordered[:, 1:] != ordered[:, :-1]).cumsum(axis=1)
    return levels.reshape(strengths.shape)


def _compare(combos: Integers, levels: Integers, weights: Floats) -> tuple[Floats, Floats]:
    """The weight that each combination beats on each board, and the weight that it meets."""
    # A board has a row of totals for each card, and a last row for all hands.
    shape = (len(levels), len(ALL_CARDS) + 1, int(levels.max()) + 1)
    rows = [*COMBOS[combos].T, len(ALL_CARDS)]
    low, high, every = (np.arange(shape[0])[:, None] * shape[1] + row for row in rows)
    places = [row * shape[2] + levels for row in (low, high, every)]
    at_level = np.bincount(np.ravel(places), np.tile(weights.ravel(), 3), np.prod(shape))
    up_to = at_level.reshape(shape).cumsum(axis=2)
    beats, total = up_to.ravel() - at_level / 2, up_to[..., -1].ravel()
    # The opponent's copy of the same hand is taken out twice, once for each card.
    beaten = beats[places[2]] - beats[places[0]] - beats[places[1]] + weights / 2
    return beaten, total[every] - total[low] - total[high] + weights

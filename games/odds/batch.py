"""Ranks an array of hands, each with its own board."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from games.engine import ALL_CARDS, CardError, Hand, HoldemRules, Rules, require_distinct
from games.engine.showdown import number_word
from games.odds.patterns import CARD_KEYS, VALUE_BITS, Integers, look_up, mask_of
from games.odds.rankings import OmahaRanking, Ranking, ranking_of
from games.odds.tables import flush_strengths, value_strengths

CHUNK = 16_384
"""This many hands are ranked at a time, which keeps the work in the processor's cache."""

# As in the engine's `counters.py`, a hand's tally is the sum of its cards' tallies. The key is in
# the low bits, and above it is a four-bit counter for each suit.
_KEY_BITS = 32
_VALUE, _SUIT = np.divmod(np.arange(len(ALL_CARDS)), 4)
_TALLIES = CARD_KEYS + (1 << _KEY_BITS + 4 * _SUIT)
_PAIR_TALLIES = np.add.outer(_TALLIES, _TALLIES).ravel()
_KEY_MASK = (1 << _KEY_BITS) - 1
_FLUSH_BITS = 0x8888 << _KEY_BITS
# The sum of these is four masks side by side, 16 bits for each suit.
_MASK_BITS = VALUE_BITS[_VALUE] << 16 * _SUIT
_HOLDEM = HoldemRules()


def strengths(cards: ArrayLike, *, rules: Rules = _HOLDEM) -> Integers:
    """Ranks rows of `Card.index` numbers: own cards, then five of the board. Greater is better."""
    rank = _way_to_rank(rules)
    hands = _as_hands(cards, rules.hole_cards + 5)
    result = np.empty(len(hands), np.int32)
    for start in range(0, len(hands), CHUNK):
        chunk = hands[start : start + CHUNK]
        _require_cards(chunk, start)
        # NumPy is fastest along long rows of small numbers, so each hand becomes a column.
        columns = chunk.astype(np.uint8).T.copy()
        _require_no_doubles(columns, start)
        result[start : start + CHUNK] = rank(columns)
    return result


def _way_to_rank(rules: Rules) -> Callable[[Integers], Integers]:
    ranking = ranking_of(type(rules)) if rules.deck == ALL_CARDS else None
    if ranking == Ranking(Hand):
        return _rank
    if isinstance(ranking, OmahaRanking):
        return partial(_rank_omaha, ranking)
    raise CardError(f"only Hold'em and Omaha are ranked in bulk, not {rules.label}")


def _rank(columns: Integers) -> Integers:
    tallies = _tallies(columns, flush_from=5)
    result = value_strengths(tallies & _KEY_MASK)

    # Few hands hold a flush, and seven cards with a flush hold no full house or four of a kind.
    flushes = np.flatnonzero(tallies & _FLUSH_BITS != 0)
    masks = look_up(_MASK_BITS, columns.take(flushes, axis=1)).sum(axis=0)
    result[flushes] = flush_strengths(masks.view(np.uint16).reshape(-1, 4).T).max(axis=0)
    return result


def _rank_omaha(ranking: Ranking, columns: Integers) -> Integers:
    own, board = columns[:-5], columns[-5:]
    tallies = _tallies(board, flush_from=3)
    result = ranking.without_flushes(own, tallies & _KEY_MASK)

    flush_bits = tallies & _tallies(own, flush_from=2) & _FLUSH_BITS
    flushes = np.flatnonzero(flush_bits != 0)
    suits = (np.bitwise_count(flush_bits[flushes] - 1) - _KEY_BITS) // 4
    own, board = (each.take(flushes, axis=1).astype(np.int16) for each in (own, board))
    best = ranking.flushes(own, suits, mask_of(board, suits))
    result[flushes] = np.maximum(result[flushes], best)
    return result


def _tallies(columns: Integers, flush_from: int) -> Integers:
    """A suit's counter starts high enough to reach its top bit with `flush_from` cards."""
    start = (8 - flush_from) * 0x1111 << _KEY_BITS
    half = len(columns) // 2
    tallies = look_up(_TALLIES + start, columns[-1]) if len(columns) % 2 else np.int64(start)
    # Looking up is the slow part, so the other cards are looked up two at a time.
    for pair in columns[:half] * np.uint16(len(ALL_CARDS)) + columns[half : 2 * half]:
        tallies += look_up(_PAIR_TALLIES, pair)
    return np.asarray(tallies)


def _as_hands(cards: ArrayLike, size: int) -> Integers:
    wanted = f"hands must be rows of {number_word(size)} cards"
    try:
        hands = np.asarray(cards)
    except ValueError:
        raise CardError(f"{wanted}, but the rows differ") from None
    if hands.shape in ((0,), (0, size)):  # an empty list has no row length, and no integers
        return np.empty((0, size), np.uint8)
    if hands.shape[1:] != (size,):
        raise CardError(f"{wanted}, shape (n, {size}), not {hands.shape}")
    if hands.dtype.kind not in "iu":
        raise CardError(f"cards must be integers from 0 to 51, not of type {hands.dtype.name}")
    return hands


def _require_cards(chunk: Integers, first_row: int) -> None:
    if chunk.min() < 0 or chunk.max() >= len(ALL_CARDS):
        row, place = np.argwhere((chunk < 0) | (chunk >= len(ALL_CARDS)))[0]
        raise CardError(f"row {first_row + row}: a card is from 0 to 51, not {chunk[row, place]}")


def _require_no_doubles(columns: Integers, first_row: int) -> None:
    # Compares each card with the next, then with the next but one, and so on.
    if any((columns[:-gap] == columns[gap:]).any() for gap in range(1, len(columns))):
        row = (np.diff(np.sort(columns, axis=0), axis=0) == 0).any(axis=0).argmax()
        try:
            require_distinct(ALL_CARDS[index] for index in columns[:, row])
        except CardError as error:
            raise CardError(f"row {first_row + row}: {error}") from None

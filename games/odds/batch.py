"""Ranks an array of seven-card hands."""

import numpy as np
from numpy.typing import ArrayLike

from games.engine import ALL_CARDS, CardError, require_distinct
from games.odds.patterns import CARD_KEYS, VALUE_BITS, Integers, look_up
from games.odds.tables import flush_strengths, value_strengths

CHUNK = 16_384
"""This many hands are ranked at a time, which keeps the work in the processor's cache."""

# As in the engine's `counters.py`, a hand's tally is the sum of its cards' tallies. The key is in
# the low bits, and above it is a four-bit counter for each suit.
_KEY_BITS = 32
_VALUE, _SUIT = np.divmod(np.arange(len(ALL_CARDS)), 4)
_TALLIES = CARD_KEYS + (1 << _KEY_BITS + 4 * _SUIT)
_PAIR_TALLIES = np.add.outer(_TALLIES, _TALLIES).ravel()
_COUNTERS_START = 0x3333 << _KEY_BITS  # from 3, a counter reaches its top bit with five cards
_FLUSH_BITS = 0x8888 << _KEY_BITS
# The sum of these is four masks side by side, 16 bits for each suit.
_MASK_BITS = VALUE_BITS[_VALUE] << 16 * _SUIT


def strengths(cards: ArrayLike) -> Integers:
    """Ranks each row of seven `Card.index` numbers. A better hand's strength is greater."""
    hands = _as_hands(cards)
    result = np.empty(len(hands), np.int32)
    for start in range(0, len(hands), CHUNK):
        chunk = hands[start : start + CHUNK]
        _require_cards(chunk, start)
        # NumPy is fastest along long rows of small numbers, so each hand becomes a column.
        columns = chunk.astype(np.uint8).T.copy()
        _require_no_doubles(columns, start)
        result[start : start + CHUNK] = _rank(columns)
    return result


def _rank(columns: Integers) -> Integers:
    # Looking up is the slow part, so six of the cards are looked up two at a time.
    tallies = look_up(_TALLIES + _COUNTERS_START, columns[6])
    for pair in columns[0:3] * np.uint16(len(ALL_CARDS)) + columns[3:6]:
        tallies += look_up(_PAIR_TALLIES, pair)
    result = value_strengths(tallies & (1 << _KEY_BITS) - 1)

    # Few hands hold a flush, and seven cards with a flush hold no full house or four of a kind.
    flushes = np.flatnonzero(tallies & _FLUSH_BITS != 0)
    masks = look_up(_MASK_BITS, columns.take(flushes, axis=1)).sum(axis=0)
    result[flushes] = flush_strengths(masks.view(np.uint16).reshape(-1, 4).T).max(axis=0)
    return result


def _as_hands(cards: ArrayLike) -> Integers:
    try:
        hands = np.asarray(cards)
    except ValueError:
        raise CardError("hands must be rows of seven cards, but the rows differ") from None
    if hands.shape in ((0,), (0, 7)):  # an empty list has no row length, and no integers
        return np.empty((0, 7), np.uint8)
    if hands.shape[1:] != (7,):
        raise CardError(f"hands must be rows of seven cards, shape (n, 7), not {hands.shape}")
    if hands.dtype.kind not in "iu":
        raise CardError(f"cards must be integers from 0 to 51, not of type {hands.dtype.name}")
    return hands


def _require_cards(chunk: Integers, first_row: int) -> None:
    if chunk.min() < 0 or chunk.max() >= len(ALL_CARDS):
        row, place = np.argwhere((chunk < 0) | (chunk >= len(ALL_CARDS)))[0]
        raise CardError(f"row {first_row + row}: a card is from 0 to 51, not {chunk[row, place]}")


def _require_no_doubles(columns: Integers, first_row: int) -> None:
    # Compares each card with the next, then with the next but one, and so on.
    if any((columns[:-gap] == columns[gap:]).any() for gap in range(1, 7)):
        row = (np.diff(np.sort(columns, axis=0), axis=0) == 0).any(axis=0).argmax()
        try:
            require_distinct(ALL_CARDS[index] for index in columns[:, row])
        except CardError as error:
            raise CardError(f"row {first_row + row}: {error}") from None

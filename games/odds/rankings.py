"""A variant's `hand` and `low`, for whole arrays of hands and boards at once.

`own` holds the hole cards' indexes by card, player and showdown. Where a player's cards are the
same in every showdown, that last axis may have length 1. A full board is given as its key, and for
flushes as its mask in the one suit of which it can have three cards.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, reduce
from itertools import combinations

import numpy as np

from games.engine import ALL_CARDS, Hand, OmahaHiLoRules, OmahaRules, Rules, Suit, Value, best_low
from games.odds.patterns import (
    ALL_MASKS,
    VALUE_BITS,
    VALUE_KEYS,
    Integers,
    indexes,
    key_of,
    look_up,
    mask_of,
    value_patterns,
)
from games.odds.tables import flush_strengths, place_of, value_strengths

# Omaha's tables have a column for each pair of hole values: 13 times the first, plus the second.
_PAIR_KEYS = np.add.outer(VALUE_KEYS, VALUE_KEYS).ravel()
_PAIR_MASKS = np.bitwise_or.outer(VALUE_BITS, VALUE_BITS).ravel()


@dataclass(frozen=True)
class Ranking:
    """The best five of two hole cards and the board."""

    hand_type: type[Hand]

    def without_flushes(self, own: Integers, board_keys: Integers) -> Integers:
        return value_strengths(key_of(own) + board_keys, 7, self.hand_type)

    def flushes(self, own: Integers, suit: Integers | int, board_masks: Integers) -> Integers:
        return flush_strengths(mask_of(own, suit) + board_masks, self.hand_type)

    def lows(self, own: Integers, board_keys: Integers) -> Integers | None:
        """0 for a hand without a low, and None in a game without them."""
        return None


class OmahaRanking(Ranking):
    """Looks up each pair of hole cards with the whole board, instead of with its ten triples."""

    def without_flushes(self, own: Integers, board_keys: Integers) -> Integers:
        return _best_pair(_omaha_values(self), own, place_of(board_keys, 5))

    def flushes(self, own: Integers, suit: Integers | int, board_masks: Integers) -> Integers:
        is_suited = own & 3 == suit
        strengths = _each_pair(_omaha_flushes(self), own, board_masks)
        pairs = zip(strengths, combinations(is_suited, 2), strict=True)
        return reduce(np.maximum, (each * (first & second) for each, (first, second) in pairs))


class OmahaHiLoRanking(OmahaRanking):
    def lows(self, own: Integers, board_keys: Integers) -> Integers:
        return _best_pair(_omaha_lows(), own, place_of(board_keys, 5))


# Keyed by the classes that define a variant's showdown methods. Any other override finds no match.
_RANKINGS: dict[frozenset[type], type[Ranking]] = {
    frozenset({Rules}): Ranking,
    frozenset({Rules, OmahaRules}): OmahaRanking,
    frozenset({Rules, OmahaRules, OmahaHiLoRules}): OmahaHiLoRanking,
}
_SHOWDOWN_METHODS = {"hand", "low", "winners", "low_winners"}


def is_fast(rules: Rules) -> bool:
    """Whether lookup tables rank this variant. If not, its own methods play out each showdown."""
    return ranking_of(type(rules)) is not None


@cache
def ranking_of(variant: type[Rules]) -> Ranking | None:
    """None for a variant that decides a showdown in any way that the tables do not model."""
    deciders = frozenset(each for each in variant.__mro__ if _SHOWDOWN_METHODS & vars(each).keys())
    ranking, hand_type = _RANKINGS.get(deciders), variant.hand_type
    is_modelled = (
        variant.board_cards() == 5
        and not variant.wild_cards
        and (variant.hole_cards == 2 or (variant.hole_cards > 2 and ranking is not Ranking))
        and hand_type.__init__ is Hand.__init__
        and 1 <= hand_type.low_ace < min(card.value for card in variant.deck)
        # The tables assume that a flush beats a straight and the four ranks below that.
        and set(hand_type.worst_to_best[:5]) == set(Hand.worst_to_best[:5])
    )
    return ranking(hand_type) if ranking and is_modelled else None


def _each_pair(table: Integers, own: Integers, rows: Integers) -> Iterator[Integers]:
    starts = rows.astype(np.intp) * table.shape[1]
    for first, second in combinations(own >> 2, 2):
        yield look_up(table, starts + (len(Value) * first + second))


def _best_pair(table: Integers, own: Integers, rows: Integers) -> Integers:
    return reduce(np.maximum, _each_pair(table, own, rows))


@cache
def _omaha_values(ranking: Ranking) -> Integers:
    keys = value_patterns(3).keys[:, None] + _PAIR_KEYS
    return _best_three(value_strengths(keys, 5, ranking.hand_type))


@cache
def _omaha_lows() -> Integers:
    by_mask = np.zeros(len(ALL_MASKS), np.int32)
    for five in combinations(ALL_CARDS[:: len(Suit)], 5):
        if low := best_low(five):
            by_mask[mask_of(indexes(five), Suit.CLUBS)] = low.strength
    masks = VALUE_BITS @ (value_patterns(3).counts > 0)
    return _best_three(by_mask[masks[:, None] | _PAIR_MASKS])


def _best_three(by_three: Integers) -> Integers:
    """From a row for each triple of values, makes a row for each board: its best triple's."""
    counts = value_patterns(5).counts.T
    boards = np.tile(VALUE_KEYS, len(counts)).repeat(counts.ravel()).reshape(-1, 5).T
    threes = (place_of(a + b + c, 3) for a, b, c in combinations(boards, 3))
    return reduce(np.maximum, (by_three[places] for places in threes))


@cache
def _omaha_flushes(ranking: Ranking) -> Integers:
    """A row for each mask of the board, with the best flush that any three of its cards give."""
    table = np.zeros((len(ALL_MASKS), len(_PAIR_MASKS)), np.int32)
    threes = ALL_MASKS[np.bitwise_count(ALL_MASKS) == 3]
    table[threes] = flush_strengths(threes[:, None] | _PAIR_MASKS, ranking.hand_type)
    for bit in VALUE_BITS:
        without, with_bit = table.reshape(-1, 2, bit * len(_PAIR_MASKS)).swapaxes(0, 1)
        np.maximum(without, with_bit, out=with_bit)
    return table

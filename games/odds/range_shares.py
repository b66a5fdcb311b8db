"""Each range's equity against the others: counted where that is quick, and otherwise sampled."""

from collections import defaultdict
from collections.abc import Sequence
from math import prod
from typing import Any, NamedTuple

import numpy as np

from games.engine import ALL_CARDS, Card, CardError, Cards, Rules, Suit
from games.odds.deal import HOLDEM
from games.odds.heads_up import (
    COMBO_BITS,
    boards_to_come,
    cards_left,
    range_ranking,
    showdowns,
    within,
)
from games.odds.patterns import Integers, indexes, mask_of
from games.odds.ranges import COMBOS, Range
from games.odds.rankings import Ranking
from games.odds.shares import equity, rank_deals, require_cards

MOST_RANGES = 10
RANGE_SAMPLES = 1_000_000
_BATCH = 20_000
_TRIES_FOR_A_SAMPLE = 8
_FEWEST_SAMPLES = 100
_MOST_MATCHUPS = 5_000
_MOST_COUNTED = 40
"""How many matchups that differ by more than their suits are counted, over every board."""
_NO_DEAL = "these ranges cannot all be dealt at once: they need the same cards"


class RangeEquity(NamedTuple):
    shares: list[float]
    errors: list[float]
    """Half the width of each share's 95% confidence interval, which is 0 for an exact answer."""
    samples: int
    """How many random deals gave the answer, or 0 if it is exact."""
    combos: list[int]
    """How many of each range's combinations the board and the dead cards leave."""


def range_equity(
    ranges: Sequence[Range],
    board: Sequence[Card] = (),
    dead: Sequence[Card] = (),
    *,
    samples: int = RANGE_SAMPLES,
    rules: Rules = HOLDEM,
) -> RangeEquity:
    """A deal is as likely as the product of its hands' weights, unless two hands share a card.

    The seed is fixed, so the same question always gets the same answer.
    """
    ranking, deck = range_ranking(rules), cards_left(rules, board, dead)
    if not 2 <= len(ranges) <= MOST_RANGES:
        raise CardError(f"odds with a range take 2 to {MOST_RANGES} hands, not {len(ranges)}")
    require_cards(deck, 2 * len(ranges) + 5 - len(board))
    live = [within(each, deck) for each in ranges]
    combos = [len(each) for each in live]
    if 0 in combos:
        number = combos.index(0) + 1
        cause = (
            "needs a card that is not left in the deck" if ranges[number - 1] else "has no weight"
        )
        raise CardError(f"hand {number} cannot be dealt: every combination in it {cause}")
    live = _without_known_hands(live)

    if len(live) == 2 and len(board) >= 3:
        shares = _count_two(ranking, live[0], live[1], boards_to_come(board, deck))
    elif matchups := _few_matchups(live, board, dead):
        each = [equity(hands, board, dead, rules=rules) for hands in matchups]
        shares = np.average(each, axis=0, weights=list(matchups.values())).tolist()
    else:
        return RangeEquity(*_sample(ranking, live, board, deck, samples), combos)
    return RangeEquity(shares, [0.0] * len(live), 0, combos)


def _without_known_hands(ranges: list[Range]) -> list[Range]:
    """Takes the cards of each single hand out of the other ranges, which leaves less to deal."""
    for place in range(len(ranges)):
        if len(known := ranges[place]) == 1:
            cards = _cards_of(known.weights.argmax())
            ranges = [
                known if at == place else each.without(cards) for at, each in enumerate(ranges)
            ]
    if not all(ranges):
        raise CardError(_NO_DEAL)
    return [Range(each.weights / each.weights.max()) for each in ranges]


def _count_two(ranking: Ranking, first: Range, second: Range, boards: Integers) -> list[float]:
    mine = np.flatnonzero(first.weights)
    won, met = (
        float(first.weights[mine] @ each) for each in showdowns(ranking, mine, second, boards)
    )
    if not met:
        raise CardError(_NO_DEAL)
    return [won / met, 1 - won / met]


def _few_matchups(
    ranges: list[Range], board: Sequence[Card], dead: Sequence[Card]
) -> dict[tuple[Cards, ...], float]:
    """Every way to deal the hands, with its weight, or nothing if there are too many to count."""
    if prod(map(len, ranges)) > _MOST_MATCHUPS:
        return {}
    grids = np.meshgrid(*(np.flatnonzero(each.weights) for each in ranges))
    deals = np.reshape(grids, (len(ranges), -1))
    deals = deals[:, np.bitwise_count(np.bitwise_or.reduce(COMBO_BITS[deals])) == 2 * len(ranges)]
    if not deals.size:
        raise CardError(_NO_DEAL)
    weights = np.prod([each.weights[row] for each, row in zip(ranges, deals, strict=True)], axis=0)

    # Two deals have the same odds if their suits hold the same cards, in whatever order of suits.
    cards = COMBOS[deals]
    by_suit = np.array([mask_of(cards.T, suit) for suit in range(len(Suit))]).swapaxes(0, 1)
    shared = [[mask_of(indexes(each), suit) for each in (board, dead)] for suit in range(len(Suit))]
    kinds: dict[tuple[tuple[int, ...], ...], list[int]] = defaultdict(list)
    for place, suits in enumerate(by_suit.tolist()):
        kind = sorted((*own, *rest) for own, rest in zip(suits, shared, strict=True))
        kinds[tuple(kind)].append(place)
    if len(kinds) > _MOST_COUNTED:
        return {}
    return {tuple(map(_cards_of, deals[:, at[0]])): weights[at].sum() for at in kinds.values()}


def _sample(
    ranking: Ranking, ranges: list[Range], board: Sequence[Card], deck: list[Card], wanted: int
) -> tuple[list[float], list[float], int]:
    random, tries = np.random.default_rng(0), 0
    count, total, squares = 0, np.zeros(len(ranges)), np.zeros(len(ranges))
    while count < wanted and tries < wanted * _TRIES_FOR_A_SAMPLE:
        tries += (size := min(_BATCH, wanted))
        deals = _deal_hands(ranges, size, random)[:, : wanted - count]
        boards = _deal_boards(board, deck, COMBO_BITS[deals].sum(axis=0), random)
        highs = rank_deals(ranking, COMBOS.T[:, deals], boards)
        wins = highs == highs.max(axis=0)
        shares = wins / wins.sum(axis=0)
        count += deals.shape[1]
        total += shares.sum(axis=1)
        squares += (shares**2).sum(axis=1)
    if count < min(wanted, _FEWEST_SAMPLES):
        raise CardError("these ranges can seldom or never be dealt at once: widen or drop one")
    means = total / count
    # An outcome too rare for the sample to have met may still have a chance of about 3 in `count`.
    errors = 1.96 * np.sqrt(np.maximum(0, squares / count - means**2) / count) + 3 / count
    return means.tolist(), errors.tolist(), count


def _deal_hands(ranges: list[Range], tries: int, random: np.random.Generator) -> Integers:
    """A row of combinations for each range. A deal in which two hands share a card is dropped
    whole, since dealing one hand again would favour the hands that were dealt before it."""
    deals, used = np.empty((0, tries), np.intp), np.zeros(tries, np.int64)
    for each in ranges:
        # Counting each combination's draws and shuffling them is quicker than drawing one by one.
        live = np.flatnonzero(each.weights)
        counts = random.multinomial(len(used), each.weights[live] / each.weights.sum())
        drawn = random.permutation(live.repeat(counts))
        fits = used & COMBO_BITS[drawn] == 0
        deals, used = np.vstack([deals, drawn])[:, fits], (used | COMBO_BITS[drawn])[fits]
    return deals


def _deal_boards(
    board: Sequence[Card], deck: list[Card], used: Integers, random: np.random.Generator
) -> Integers:
    """A column for each deal. `used` has a bit for each card that its players hold."""
    cards, boards = indexes(deck), np.empty((5, len(used)), np.int16)
    boards[: len(board)] = indexes(board)[:, None]
    for row in boards[len(board) :]:
        waiting = np.arange(len(used))
        while waiting.size:
            row[waiting] = drawn = random.choice(cards, waiting.size)
            waiting = waiting[used[waiting] >> drawn & 1 == 1]
        used = used | np.int64(1) << row
    return boards


def _cards_of(combo: int | np.integer[Any]) -> Cards:
    return tuple(ALL_CARDS[index] for index in COMBOS[combo])

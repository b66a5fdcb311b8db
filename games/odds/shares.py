"""Each hand's equity: exact, over every board that can come, or estimated from sample deals."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from math import comb, lcm
from numbers import Integral

import numpy as np

from games.engine import ALL_CARDS, MAX_PLAYERS, Card, CardError, Rules, Suit
from games.engine.showdown import Hands, showdown
from games.odds.deal import HOLDEM, unseen_cards
from games.odds.patterns import (
    Integers,
    draws_by_suit,
    draws_by_values,
    indexes,
    key_of,
    look_up,
    mask_of,
)
from games.odds.rankings import Ranking, is_fast, ranking_of

SAMPLES = 10_000
SLOW_SAMPLES = 200
_SEED = 0
_CHUNK = 2_000  # samples ranked at a time, which keeps the work in the processor's cache
_POT = 2 * lcm(*range(1, MAX_PLAYERS + 1))
"""A pot whose halves split evenly among any number of winners, so the sums stay exact."""


def is_countable(rules: Rules, board: Sequence[Card]) -> bool:
    """Whether `equity` takes this board. Without lookup tables, it needs all but two cards."""
    return is_fast(rules) or rules.board_cards() - len(board) <= 2


def samples_for(rules: Rules, wanted: int = SAMPLES) -> int:
    """As many samples as an estimate can take without keeping a page or a table waiting."""
    return wanted if is_fast(rules) else min(wanted, SLOW_SAMPLES)


def equity(
    hands: Hands, board: Sequence[Card] = (), dead: Sequence[Card] = (), *, rules: Rules = HOLDEM
) -> list[float]:
    """The shares add up to 1: a tie or a low splits the pot. `dead` cards are out of the deck."""
    deck = unseen_cards(rules, hands, board, dead, fewest=2)
    to_come = rules.board_cards() - len(board)
    require_cards(deck, to_come)
    if not is_countable(rules, board):
        raise CardError(
            f"{rules.label} has a showdown of its own, so exact odds take at most two cards to "
            f"come, not {to_come}"
        )
    if ranking := ranking_of(type(rules)):
        won = _count_boards(ranking, _by_card(hands), indexes(board), indexes(deck))
    else:
        won = _play_out(rules, ((hands, (*board, *draw)) for draw in combinations(deck, to_come)))
    return [int(amount) / (comb(len(deck), to_come) * _POT) for amount in won]


def estimate(
    hands: Hands,
    board: Sequence[Card] = (),
    dead: Sequence[Card] = (),
    *,
    strangers: int,
    samples: int = SAMPLES,
    rules: Rules = HOLDEM,
) -> list[float]:
    """Each hand's equity against the others, and against `strangers` more hands of random cards.

    The seed is fixed, so the same question always gets the same answer. `strangers` may be 0
    only where `equity` cannot answer.
    """
    deck = unseen_cards(rules, hands, board, dead)
    _require_count(strangers, "strangers", int(is_countable(rules, board)), rules.most_hands() - 1)
    _require_count(samples, "samples", 1, SAMPLES)
    to_come = rules.board_cards() - len(board)
    needed = to_come + rules.hole_cards * strangers
    require_cards(deck, needed)
    dealt = look_up(indexes(deck), _shuffles(len(deck), samples)[:needed])

    boards = np.vstack([indexes(board)[:, None].repeat(samples, axis=1), dealt[:to_come]])
    hidden = dealt[to_come:].reshape(strangers, rules.hole_cards, samples).swapaxes(0, 1)
    own = np.hstack([_by_card(hands).repeat(samples, axis=2), hidden])
    if ranking := ranking_of(type(rules)):
        chunks = (slice(start, start + _CHUNK) for start in range(0, samples, _CHUNK))
        won = np.sum([_rank_samples(ranking, own[..., at], boards[:, at]) for at in chunks], axis=0)
    else:
        cards = np.array(ALL_CARDS)
        won = _play_out(rules, zip(cards[own.T].tolist(), cards[boards.T].tolist(), strict=True))
    return [int(amount) / (samples * _POT) for amount in won[: len(hands)]]


def _count_boards(ranking: Ranking, own: Integers, board: Integers, deck: Integers) -> Integers:
    to_come, board_key = 5 - len(board), key_of(board)

    # First pay out every board as if there were no flushes. Then only its values matter.
    draws = draws_by_values(deck, to_come)
    keys = board_key + draws.keys
    won = _winnings(ranking.without_flushes(own, keys), ranking.lows(own, keys), draws.ways)

    # Then take back the boards that may give somebody a flush, and pay them out properly. Such a
    # board has three or more cards of the suit, so no board turns up under two suits.
    for suit in range(len(Suit)):
        board_mask, most_held = mask_of(board, suit), (own & 3 == suit).sum(axis=0).max()
        fewest = max(0, 5 - min(2, int(most_held)) - int(board_mask).bit_count())
        if fewest <= to_come:
            masks, draws = draws_by_suit(deck, to_come, suit, fewest)
            keys = board_key + draws.keys
            plain, lows = ranking.without_flushes(own, keys), ranking.lows(own, keys)
            highs = np.maximum(plain, ranking.flushes(own, suit, board_mask + masks))
            won += _winnings(highs, lows, draws.ways) - _winnings(plain, lows, draws.ways)
    return won


def _rank_samples(ranking: Ranking, own: Integers, boards: Integers) -> Integers:
    return _winnings(rank_deals(ranking, own, boards), ranking.lows(own, key_of(boards)))


def rank_deals(ranking: Ranking, own: Integers, boards: Integers) -> Integers:
    """Each player's strength for high, in a column for each deal."""
    # Finds the suit of which a board has three or more cards, by a majority vote on each suit bit.
    votes = [bit * ((boards & bit).sum(axis=0, dtype=np.int16) >= 3 * bit) for bit in (1, 2)]
    keys, suits = key_of(boards), np.add(*votes, dtype=np.int16)
    flushes = ranking.flushes(own, suits, mask_of(boards, suits))
    return np.maximum(ranking.without_flushes(own, keys), flushes)


def _winnings(highs: Integers, lows: Integers | None, pots: Integers | int = 1) -> Integers:
    """Strengths have a row for each hand and a column for each showdown. `pots` weights columns."""
    if lows is None:
        return _split(highs, _POT * pots)
    for_low = np.where(lows.any(axis=0), _POT // 2 * pots, 0)
    total: Integers = np.add(_split(highs, _POT * pots - for_low), _split(lows, for_low))
    return total


def _split(strengths: Integers, prizes: Integers | int) -> Integers:
    wins = strengths == strengths.max(axis=0)
    total: Integers = np.einsum("hs,s->h", wins, prizes // wins.sum(axis=0))
    return total


def _play_out(rules: Rules, deals: Iterable[tuple[Hands, Sequence[Card]]]) -> Integers:
    """The slow way, which suits any variant: its own methods decide each showdown."""
    won = []
    for hands, board in deals:
        halves = [seats for seats in showdown(rules, hands, board) if seats]
        won.append(np.zeros(len(hands), np.int64))
        for seats in halves:
            won[-1][seats] += _POT // len(halves) // len(seats)
    total: Integers = np.sum(won, axis=0)
    return total


@lru_cache(maxsize=16)
def _shuffles(size: int, samples: int) -> Integers:
    """Each column is a random permutation of `range(size)`, to index any deck of that size."""
    random, every = np.random.default_rng(_SEED), np.arange(samples)
    orders = np.arange(size, dtype=np.uint8)[:, None].repeat(samples, axis=1)
    for place in range(size):
        picks = random.integers(place, size, samples)
        orders[picks, every], orders[place] = orders[place].copy(), orders[picks, every]
    return orders


def _by_card(hands: Hands) -> Integers:
    return np.array([indexes(hand) for hand in hands]).T[:, :, None]


def require_cards(deck: list[Card], needed: int) -> None:
    if len(deck) < needed:
        raise CardError(f"too few cards are left: {needed} to deal, and {len(deck)} in the deck")


def _require_count(count: object, of_what: str, least: int, most: int) -> None:
    if not (isinstance(count, Integral) and least <= int(count) <= most):
        raise CardError(f"an estimate takes {least} to {most:,} {of_what}, not {count!r}")

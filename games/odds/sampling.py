"""Estimates shares of the pot against hands that are not known."""

from collections.abc import Sequence
from functools import lru_cache
from numbers import Integral

import numpy as np

from games.engine import MAX_PLAYERS, Card, CardError
from games.odds.batch import strengths
from games.odds.deal import FULL_BOARD, Hands, check_deal, unseen_cards
from games.odds.patterns import Integers
from games.odds.pot import shares, winnings

SAMPLES = 10_000
_SEED = 0


def estimate(
    hands: Hands,
    board: Sequence[Card] = (),
    dead: Sequence[Card] = (),
    *,
    strangers: int,
    samples: int = SAMPLES,
) -> list[float]:
    """Each hand's share against the others and `strangers` hands of random cards.

    The seed is fixed, so the same question always gets the same answer.
    """
    check_deal(hands, board, dead, fewest=1)
    _require_count(strangers, "strangers", most=MAX_PLAYERS - 1)
    _require_count(samples, "samples", most=SAMPLES)
    to_come = FULL_BOARD - len(board)
    needed = to_come + 2 * strangers
    deck = unseen_cards(hands, board, dead, needed=needed)
    dealt = _indexes(deck).take(_shuffles(len(deck), samples)[:needed])

    # By card, player and sample: a player's own two, the board, and the rest of the board.
    cards = np.empty((7, len(hands) + strangers, samples), np.uint8)
    for place, hand in enumerate(hands):
        cards[:2, place] = _indexes(hand)[:, None]
    cards[:2, len(hands) :] = dealt[to_come:].reshape(strangers, 2, samples).swapaxes(0, 1)
    cards[2 : 7 - to_come] = _indexes(board)[:, None, None]
    cards[7 - to_come :] = dealt[:to_come, None]
    won = winnings(strengths(cards.reshape(7, -1).T).reshape(-1, samples))
    return shares(won[: len(hands)], samples)


@lru_cache(maxsize=16)
def _shuffles(size: int, samples: int) -> Integers:
    """In each column, a deck's places in a random order. Any deck of that size can use them."""
    random, every = np.random.default_rng(_SEED), np.arange(samples)
    orders = np.arange(size, dtype=np.uint8)[:, None].repeat(samples, axis=1)
    for place in range(size):
        picks = random.integers(place, size, samples)
        orders[picks, every], orders[place] = orders[place].copy(), orders[picks, every]
    return orders


def _indexes(cards: Sequence[Card]) -> Integers:
    return np.array([card.index for card in cards], np.uint8)


def _require_count(count: object, of_what: str, *, most: int) -> None:
    if not (isinstance(count, Integral) and 1 <= int(count) <= most):
        raise CardError(f"an estimate takes 1 to {most:,} {of_what}, not {count!r}")

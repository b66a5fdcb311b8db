"""Estimates shares of the pot against hands that are not known."""

from collections.abc import Sequence

import numpy as np

from games.engine import MAX_PLAYERS, Card, CardError
from games.odds.batch import strengths
from games.odds.deal import FULL_BOARD, Hands, check_deal, unseen_cards
from games.odds.patterns import Integers
from games.odds.pot import shares, winnings

SAMPLES = 10_000
_SEED = 0


def estimate(
    hands: Hands, board: Sequence[Card] = (), dead: Sequence[Card] = (), *, strangers: int
) -> list[float]:
    """Each hand's share against the others and `strangers` hands of random cards.

    The seed is fixed, so the same question always gets the same answer.
    """
    check_deal(hands, board, dead, fewest=1)
    if not 1 <= strangers < MAX_PLAYERS:
        raise CardError(f"an estimate takes 1 to {MAX_PLAYERS - 1} strangers, not {strangers}")
    to_come = FULL_BOARD - len(board)
    needed = to_come + 2 * strangers
    deck = unseen_cards(hands, board, dead, needed=needed)

    dealt = _deal(deck, needed)
    boards = np.hstack([_in_every_sample(board), dealt[:, :to_come]])
    everybody = [*map(_in_every_sample, hands), *np.hsplit(dealt[:, to_come:], strangers)]
    won = winnings(np.array([strengths(np.hstack([own, boards])) for own in everybody]))
    return shares(won[: len(hands)], SAMPLES)


def _deal(deck: Sequence[Card], count: int) -> Integers:
    """So many random cards for each sample. Shuffling the rest of the deck would be wasted."""
    random = np.random.default_rng(_SEED)
    decks, every = _in_every_sample(deck), np.arange(SAMPLES)
    for place in range(count):
        picks = random.integers(place, len(deck), SAMPLES)
        decks[every, picks], decks[:, place] = decks[:, place].copy(), decks[every, picks]
    return decks[:, :count]


def _in_every_sample(cards: Sequence[Card]) -> Integers:
    return np.tile(np.array([card.index for card in cards], np.uint8), (SAMPLES, 1))

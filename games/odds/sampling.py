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

    shuffled = np.random.default_rng(_SEED).permuted(_in_every_sample(deck), axis=1)
    boards = np.hstack([_in_every_sample(board), shuffled[:, :to_come]])
    everybody = [*map(_in_every_sample, hands), *np.hsplit(shuffled[:, to_come:needed], strangers)]
    won = winnings(np.array([strengths(np.hstack([own, boards])) for own in everybody]))
    return shares(won[: len(hands)], SAMPLES)


def _in_every_sample(cards: Sequence[Card]) -> Integers:
    return np.tile(np.array([card.index for card in cards], np.uint8), (SAMPLES, 1))

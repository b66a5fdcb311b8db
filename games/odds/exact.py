"""Each hand's exact share of the pot, over every board that can come."""

from collections.abc import Sequence
from math import comb

import numpy as np

from games.engine import Card, Suit
from games.odds.boards import draws_by_suit, draws_by_values
from games.odds.deal import FULL_BOARD, Hands, check_deal, unseen_cards
from games.odds.patterns import key_of, mask_of
from games.odds.pot import shares, winnings
from games.odds.tables import flush_strengths, value_strengths


def equity(hands: Hands, board: Sequence[Card] = (), dead: Sequence[Card] = ()) -> list[float]:
    """The shares add up to 1: a tie splits the pot. `dead` cards are out of the deck."""
    check_deal(hands, board, dead, fewest=2)
    to_come = FULL_BOARD - len(board)
    deck = unseen_cards(hands, board, dead, needed=to_come)
    held = [[*hand, *board] for hand in hands]
    held_keys = np.array([[key_of(cards)] for cards in held])

    # First pay out every board as if there were no flushes. Then only its values matter.
    draws = draws_by_values(deck, to_come)
    won = winnings(value_strengths(held_keys + draws.keys), draws.ways)

    # Then take back the boards that give somebody a flush, and pay them out properly. Such a
    # board has three or more cards of the suit, so no board turns up under two suits.
    for suit in Suit:
        held_masks = np.array([[mask_of(cards, suit)] for cards in held])
        fewest_for_flush = max(0, 5 - int(np.bitwise_count(held_masks).max()))
        for suited in range(fewest_for_flush, to_come + 1):
            masks, draws = draws_by_suit(deck, to_come, suit, suited)
            by_values = value_strengths(held_keys + draws.keys)
            with_flushes = np.maximum(by_values, flush_strengths(held_masks + masks))
            won += winnings(with_flushes, draws.ways) - winnings(by_values, draws.ways)

    return shares(won, comb(len(deck), to_come))

"""Quick estimates of how good a hand is, from the cards that its owner can see, and their use."""

from functools import cache
from itertools import combinations
from random import Random

from games.bots.view import View
from games.engine import ALL_CARDS, Action, Cards, Rank, Value, evaluate

RIVAL_HANDS_TRIED = 60


def share_as_good(cards: Cards) -> float:
    """The share of all starting hands that are as good as this one: 0.005 for aces."""
    return _share_with_points(_points(cards))


def chance_ahead(cards: Cards, board: Cards, random: Random) -> float:
    """How often the hand now beats two random cards. A tie counts half."""
    own, unseen = evaluate(cards + board).strength, _unseen(cards + board)
    rivals = [
        evaluate((*random.sample(unseen, 2), *board)).strength for _ in range(RIVAL_HANDS_TRIED)
    ]
    return sum((own > rival) + (own >= rival) for rival in rivals) / (2 * len(rivals))


def outs(cards: Cards, board: Cards) -> int:
    """How many cards would make the hand a straight or better, and not the board alone."""
    if len(board) == 5 or evaluate(cards + board).rank <= Rank.STRAIGHT:
        return 0

    def makes_it(new_board: Cards) -> bool:
        rank = evaluate(cards + new_board).rank
        return rank <= Rank.STRAIGHT and (len(new_board) < 5 or rank < evaluate(new_board).rank)

    return sum(makes_it((*board, card)) for card in _unseen(cards + board))


def call_or_fold(view: View, chance: float, price: float) -> Action:
    if chance >= price:
        return view.call(f"About {chance:.0%} to win, and the call needs {price:.0%}")
    return view.fold(f"About {chance:.0%} to win, but the call needs {price:.0%}")


def _unseen(seen: Cards) -> Cards:
    indexes = {card.index for card in seen}
    return tuple(card for card in ALL_CARDS if card.index not in indexes)


def _points(cards: Cards) -> int:
    """High cards count most. Pairs, a shared suit and neighbouring values add to that."""
    low, high = sorted(card.value for card in cards)
    if low == high:
        return 30 + 2 * high
    is_suited = cards[0].suit == cards[1].suit
    return 2 * high + low + 2 * (high == Value.ACE) + 5 * is_suited + max(0, 4 - (high - low))


@cache
def _share_with_points(points: int) -> float:
    hands = list(combinations(ALL_CARDS, 2))
    return sum(_points(hand) >= points for hand in hands) / len(hands)

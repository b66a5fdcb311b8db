from fractions import Fraction
from itertools import combinations
from math import comb
from random import Random

import numpy as np
import pytest

from games.engine import ALL_CARDS, CardError, Suit, Value, evaluate, parse_cards
from games.odds import equity, strengths
from tests.odds import hands_of

MOST_SHOWDOWNS = 3000

# Each order puts some cards last, and the last cards are those that get played.
DECK_ORDERS = {
    "any cards": lambda card: 0,
    "many flushes": lambda card: card.suit >= Suit.HEARTS,
    "many ties": lambda card: card.value <= Value.SIX or card.value is Value.ACE,
}


def plain_equity(hands, board, deck):
    draws = list(combinations(deck, 5 - len(board)))
    won = [Fraction(0)] * len(hands)
    for draw in draws:
        ranked = [evaluate([*hand, *board, *draw]).strength for hand in hands]
        best = max(ranked)
        for index, strength in enumerate(ranked):
            if strength == best:
                won[index] += Fraction(1, ranked.count(best))
    return [float(pots / len(draws)) for pots in won]


@pytest.mark.parametrize("order", DECK_ORDERS)
@pytest.mark.parametrize("board_size", range(6))
def test_equity_is_exactly_that_of_a_plain_enumeration(board_size, order):
    random = Random(f"{board_size} {order}")
    for players in (2, 3, random.randint(4, 9), random.randint(10, 22), 23):
        deck = sorted(random.sample(ALL_CARDS, 52), key=DECK_ORDERS[order])
        board = [deck.pop() for _ in range(board_size)]
        hands = [[deck.pop(), deck.pop()] for _ in range(players)]
        dead = []
        while players * comb(len(deck), 5 - board_size) > MOST_SHOWDOWNS:
            dead.append(deck.pop(0))
        assert equity(hands, board, dead) == plain_equity(hands, board, deck)


@pytest.mark.parametrize("text", ["AhKh QsQd", "5c4c Ac2c", "AsKd AdKc"])
def test_two_hands_before_the_flop_agree_with_ranking_every_board(text, all_draws):
    hands = hands_of(text)
    deck = np.array([card.index for card in ALL_CARDS if card not in hands[0] + hands[1]], np.int8)
    boards = deck[all_draws]
    first, second = (
        strengths(np.hstack([np.full((len(boards), 2), [a.index, b.index], np.int8), boards]))
        for a, b in hands
    )
    half_pots = 2 * (first > second).sum() + (first == second).sum()
    total = 2 * comb(48, 5)
    assert equity(hands) == [half_pots / total, (total - half_pots) / total]


@pytest.fixture(scope="module")
def all_draws():
    """Every five of 48 places, in rising order."""
    draws = np.arange(48, dtype=np.int8)[:, None]
    for _ in range(4):
        row, place = np.nonzero(draws[:, -1:] < np.arange(48))
        draws = np.column_stack([draws[row], place.astype(np.int8)])
    return draws


def test_a_board_that_plays_for_everybody_splits_the_pot():
    assert equity(hands_of("2c3c 4d5d 9h9s"), parse_cards("AsKsQsJsTs")) == [1 / 3] * 3


def test_dead_cards_cannot_come():
    hands, board = hands_of("AhAd KsKd"), parse_cards("2c 7d 9h 3s")
    assert equity(hands, board) == [42 / 44, 2 / 44]
    assert equity(hands, board, dead=parse_cards("Kh")) == [42 / 43, 1 / 43]


def test_the_deck_may_be_used_to_its_last_card():
    hands, rest = [ALL_CARDS[:2], ALL_CARDS[-2:]], ALL_CARDS[2:-2]
    assert equity(hands, dead=rest[5:]) == equity(hands, rest[:5])
    assert equity(hands, rest[:5], dead=rest[5:]) == equity(hands, rest[:5])


@pytest.mark.parametrize(
    ("hands", "board", "dead", "cause"),
    [
        ("AhKd AhQc", "", "", "ace of hearts .* twice"),
        ("AhKd QsQc", "Kd 2c 3c", "", "king of diamonds .* twice"),
        ("AhKd QsQc", "", "Qs", "queen of spades .* twice"),
        ("AhKd QsQc", "2c 3c 4c 5c 6c 7c", "", "at most five cards, not 6"),
        ("AhKd Qs", "", "", r"hand 2 \(Qs\) must have two cards, not 1"),
        ("AhKd2c QsQc", "", "", "hand 1 .* must have two cards, not 3"),
        ("AhKd", "", "", "2 to 23 hands, not 1"),
        ("", "", "", "2 to 23 hands, not 0"),
    ],
)
def test_impossible_deals_are_refused(hands, board, dead, cause):
    with pytest.raises(CardError, match=cause):
        equity(hands_of(hands), parse_cards(board), parse_cards(dead))


def test_a_deck_has_its_limits():
    pairs = [ALL_CARDS[index : index + 2] for index in range(0, 52, 2)]
    with pytest.raises(CardError, match="2 to 23 hands, not 24"):
        equity(pairs[:24])
    with pytest.raises(CardError, match="too few cards are left: 5 to deal, and 4 in the deck"):
        equity(pairs[:23], dead=pairs[23])

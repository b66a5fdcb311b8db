from fractions import Fraction
from itertools import combinations
from random import Random
from statistics import fmean

import pytest

from games.engine import VARIANTS, CardError, Suit, Value, parse_cards, rules_named
from games.odds import equity, estimate, lead_changers, leaders
from games.odds.rankings import is_fast
from games.review.equity import Matchup, equities_in
from tests.odds import hands_of
from tests.support.house_rules import MODELLED, UNMODELLED, Lowball

FAST = [*VARIANTS.values(), *MODELLED]
HI_LO = rules_named("omaha_hi_lo")

# Each order puts some cards last, and the last cards are those that get played.
DECK_ORDERS = [
    lambda card: 0,
    lambda card: card.suit >= Suit.HEARTS,
    lambda card: card.value <= Value.NINE or card.value is Value.ACE,
    lambda card: card.value <= Value.SEVEN or card.value is Value.ACE,
]


def plain_equity(rules, hands, board, deck):
    draws = list(combinations(deck, rules.board_cards() - len(board)))
    won = [Fraction(0)] * len(hands)
    for draw in draws:
        highs = [rules.hand(hand, board + draw).strength for hand in hands]
        highs = [-each for each in highs] if isinstance(rules, Lowball) else highs
        lows = [(low := rules.low(hand, board + draw)) and low.strength for hand in hands]
        halves = [highs, [each or 0 for each in lows]] if any(lows) else [highs]
        for half in halves:
            for index, strength in enumerate(half):
                won[index] += Fraction(strength == max(half), half.count(strength) * len(halves))
    return [float(pots / len(draws)) for pots in won]


def deal(rules, random, order, players, board_size):
    deck = sorted(random.sample(rules.deck, len(rules.deck)), key=order)
    board = tuple(deck.pop() for _ in range(board_size))
    hands = [tuple(deck.pop() for _ in range(rules.hole_cards)) for _ in range(players)]
    return hands, board, deck


@pytest.mark.parametrize("variant", FAST + UNMODELLED)
def test_equity_is_what_the_engine_gives_board_by_board(variant):
    rules, random = variant(), Random(variant.__name__)
    assert is_fast(rules) == (variant in FAST)
    cards_left = {0: 6, 3: 6, 4: 14} if variant in FAST else {3: 6, 4: 14}
    for order in DECK_ORDERS:
        for board_size, left in cards_left.items():
            hands, board, deck = deal(rules, random, order, random.randint(2, 4), board_size)
            found = equity(hands, board, deck[:-left], rules=rules)
            assert found == plain_equity(rules, hands, board, deck[-left:])


@pytest.mark.long
@pytest.mark.parametrize("variant", FAST)
def test_whole_flops_and_turns_agree_with_the_engine(variant):
    rules, random = variant(), Random(1)
    for order in DECK_ORDERS:
        for board_size in (3, *[4] * 5, *[5] * 50):
            hands, board, deck = deal(rules, random, order, random.randint(2, 3), board_size)
            assert equity(hands, board, rules=rules) == plain_equity(rules, hands, board, deck)


@pytest.mark.parametrize("variant", FAST + UNMODELLED)
def test_an_estimate_is_near_the_mean_over_all_that_a_stranger_can_hold(variant):
    rules, random = variant(), Random(2)
    samples = 10_000 if is_fast(rules) else 500
    for order in DECK_ORDERS[1:3]:
        hands, board, deck = deal(rules, random, order, 1, 3)
        dead, deck = deck[: -rules.hole_cards - 3], deck[-rules.hole_cards - 3 :]
        others = combinations(deck, rules.hole_cards)
        mean = fmean(equity([*hands, other], board, dead, rules=rules)[0] for other in others)
        (found,) = estimate(hands, board, dead, strangers=1, samples=samples, rules=rules)
        assert found == pytest.approx(mean, abs=4 * 0.5 / samples**0.5)


def test_two_equal_lows_get_a_quarter_each():
    hands, board = hands_of("KsKdQhJh As2s9c9d Ad2dTcTd"), parse_cards("Kh 7c 5d 3h Qs")
    assert equity(hands, board, rules=HI_LO) == [0.5, 0.25, 0.25]


def test_the_best_low_is_among_the_leaders():
    hands, board = hands_of("KsKdQhJh As2s9c9d"), parse_cards("Kh 7c 5d Qs")
    assert leaders(hands, board, rules=HI_LO) == [0]
    outs = lead_changers(hands, board, rules=HI_LO)
    assert {card.value for card in outs} == {3, 4, 6, 8}
    assert list(outs.values()) == [[0, 1]] * 16


def test_a_showdown_of_its_own_is_estimated_before_the_flop_and_says_so():
    hands = [tuple(hand) for hand in hands_of("AhAd 7c2d")]
    with pytest.raises(CardError, match="at most two cards to come, not 5"):
        equity(hands, rules=Lowball())
    equities = equities_in(Matchup(Lowball(), tuple(enumerate(hands)), 0, ((),), ()))
    assert equities.is_estimate
    assert equities.shares[1] == pytest.approx(equity(hands)[0], abs=0.1)


@pytest.mark.parametrize(
    ("name", "hands", "cause"),
    [
        ("omaha", "AhKd QsQc", r"hand 1 \(Ah Kd\) must have four cards, not 2"),
        ("omaha5", "AhKdQhJh QsQc2c3c", "must have five cards, not 4"),
        ("short_deck", "AhKd Qs5c", r"Short Deck is played without the five of clubs \(5c\)"),
    ],
)
def test_cards_that_the_variant_cannot_deal_are_refused(name, hands, cause):
    with pytest.raises(CardError, match=cause):
        equity(hands_of(hands), rules=rules_named(name))

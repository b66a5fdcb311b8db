"""Omaha, its five-card and hi-lo forms, and short deck: what a hand is, and who is paid."""

from itertools import combinations
from random import Random

import pytest
from phevaluator import evaluate_cards, evaluate_omaha_cards

from games.engine import (
    VARIANTS,
    FiveCardOmahaRules,
    Half,
    OmahaHiLoRules,
    OmahaRules,
    PokerError,
    Pot,
    Rank,
    ShortDeckRules,
    Viewer,
    Winners,
    account_of,
    best_low,
    parse_cards,
    rules_named,
    seen_by,
)
from tests.support.holdem import ALL_IN, CALL, CHECK, call_down, deal, money, play, seated
from tests.support.random_holdem import EVERY_GAME, random_deal, random_style

OMAHA, HI_LO, SHORT_DECK = OmahaRules(), OmahaHiLoRules(), ShortDeckRules()


def cards(text):
    return tuple(parse_cards(text))


def hand(rules, own, board=""):
    return rules.hand(cards(own), cards(board))


def low(text):
    return best_low(cards(text))


@pytest.mark.parametrize(
    ("name", "own_cards", "deck", "betting", "seats"),
    [
        ("holdem", 2, 52, "no_limit", 10),
        ("omaha", 4, 52, "pot_limit", 10),
        ("omaha5", 5, 52, "pot_limit", 9),
        ("omaha_hi_lo", 4, 52, "pot_limit", 10),
        ("short_deck", 2, 36, "no_limit", 10),
    ],
)
def test_a_full_table_is_dealt_with_no_card_burnt(name, own_cards, deck, betting, seats):
    rules = rules_named(name)
    assert (len(rules.deck), rules.betting.name) == (deck, betting)

    def table_of(count):
        players = seated(dict.fromkeys(range(1, count + 1), 100))
        return rules.next_game(players, rules.shuffled_deck(Random(1)), number=1, last=None)

    game = table_of(seats)
    game.advance()
    call_down(game)
    assert {len(player.cards) for player in game.players} == {own_cards}
    dealt = [card for player in game.players for card in player.cards] + list(game.board)
    assert dealt == list(game.deck.order[: seats * own_cards + 5])
    with pytest.raises(PokerError, match=f"has at most {seats} players"):
        table_of(seats + 1)


def test_an_unknown_variant_is_named_beside_the_known_ones():
    with pytest.raises(PokerError, match=f"one of {', '.join(VARIANTS)}, not 'stud'"):
        rules_named("stud")


@pytest.mark.parametrize(
    ("own", "board", "description"),
    [
        ("Qs Jh 7d 7c", "As Ks 9s 4s 2d", "one pair, sevens"),
        ("Ah Qd 3c 2s", "9c 9d 9h 9s Kd", "three of a kind, nines"),
        ("Ah Ad Ac As", "Kd 8c 3h", "one pair, aces"),
        ("Ah Kh Qh Jh", "Th 2c 3d", "high card, ace"),
        ("9h 4d 9c As", "", "one pair, nines"),
    ],
)
def test_an_omaha_hand_is_exactly_two_own_cards_and_three_of_the_board(own, board, description):
    assert hand(OMAHA, own, board).description == description


def phevaluators_rank(own, board):
    """Lower is better. Its Omaha takes only four own cards and a whole board."""
    own, board = list(map(str, own)), list(map(str, board))
    if len(board) == 5:
        return min(evaluate_omaha_cards(*board, *four) for four in combinations(own, 4))
    fives = (two + three for two in combinations(own, 2) for three in combinations(board, 3))
    return min(evaluate_cards(*five) for five in fives)


@pytest.mark.parametrize("rules", [OMAHA, FiveCardOmahaRules()])
@pytest.mark.parametrize("count", [1_500, pytest.param(100_000, marks=pytest.mark.exhaustive)])
def test_omaha_hands_are_in_the_order_that_phevaluator_gives(rules, count):
    random, pairs = Random(7), set()
    for _ in range(count):
        # Two suits, or the high cards alone, make more of the rare hands.
        deck = random.choice([rules.deck, rules.deck[::2], rules.deck[-24:]])
        dealt = tuple(random.sample(deck, rules.hole_cards + random.choice([3, 4, 5, 5, 5])))
        own, board = dealt[: rules.hole_cards], dealt[rules.hole_cards :]
        pairs.add((rules.hand(own, board).strength, phevaluators_rank(own, board)))
    theirs = [rank for _, rank in sorted(pairs, reverse=True)]
    assert theirs == sorted(set(theirs))
    assert len(theirs) == len({strength for strength, _ in pairs})
    assert {strength // 16**5 for strength, _ in pairs} == set(range(10))


def test_lows_are_compared_from_the_top():
    assert low("7c 6d 5h 4s 3c") > low("8c 4d 3h 2s Ac")
    assert low("7c 5d 4h 3s 2c") > low("7d 6c 3h 2s Ac")
    assert low("7c 6d 5h 4s 3c") == low("7d 6h 5s 4c 3d")


def test_a_straight_flush_is_the_best_low_and_a_pair_or_a_nine_is_none():
    assert low("5c 4c 3c 2c Ac").description == "5-4-3-2-A low"
    assert low("5c 4c 3c 2c Ac") > low("6c 4d 3h 2s Ad")
    assert low("7c 7d 3h 2s Ac") is low("9c 4d 3h 2s Ac") is None


def test_high_and_low_may_use_different_own_cards_but_exactly_two_each():
    own, board = cards("Ah 2d Kc Ks"), cards("Kd 7c 5h 4s Qd")
    assert HI_LO.hand(own, board).description == "three of a kind, kings"
    assert HI_LO.low(own, board).description == "7-5-4-2-A low"
    assert HI_LO.low(cards("Ah Kc Ks Qc"), cards("2d 3c 4h 5s 6d")) is None
    assert HI_LO.low(cards("Ah 2c 3s 4c"), cards("5d 6c Jh Qs Kd")) is None
    assert OMAHA.low(own, board) is None


def awards(game):
    call_down(game)
    paid = account_of(game.record()).awards
    return [(each.pot, each.half, each.player.seat, each.amount) for each in paid]


LOW_BOARD = "Kd 7c 5h 4s Qd"
KINGS, QUEENS, NUT_LOW, OTHER_NUT_LOW = "KcKs9h9d", "QcQsJhJd", "Ah2dTcTs", "As2cJcJs"
NO_LIMIT_HI_LO = EVERY_GAME["omaha_hi_lo no_limit"]


def test_a_pot_of_103_with_two_equal_lows_pays_52_26_and_25():
    shares = sum(Pot(103, (4, 5, 1)).split([Winners([5], [1, 4])]), ())
    assert [(each.seat, each.amount, each.half) for each in shares] == [
        (5, 52, Half.HIGH),
        (4, 26, Half.LOW),
        (1, 25, Half.LOW),
    ]


def test_each_pot_is_halved_by_itself_and_goes_whole_to_high_if_its_players_have_no_low():
    hands = [NUT_LOW, KINGS, QUEENS]
    game = deal({1: 11, 2: 50, 3: 50}, hands=hands, board=LOW_BOARD, rules=NO_LIMIT_HI_LO)
    play(game, ALL_IN, CALL, CALL)
    assert awards(game) == [(1, "high", 2, 78), (0, "high", 2, 17), (0, "low", 1, 16)]


def test_one_hand_can_win_both_halves_or_a_half_and_a_quarter():
    hands = ["Ah2dKcKs", OTHER_NUT_LOW]
    game = deal({1: 20, 2: 20}, hands=hands, board=LOW_BOARD, rules=HI_LO)
    assert awards(game) == [(0, "high", 1, 6), (0, "low", 1, 3), (0, "low", 2, 3)]
    assert [each.seat for each in game.record().main_winners] == [1]
    game = deal({1: 20, 2: 20}, hands=[hands[0], QUEENS], board=LOW_BOARD, rules=HI_LO)
    assert awards(game) == [(0, "high", 1, 6), (0, "low", 1, 6)]
    assert money(game) == {1: 26, 2: 14}


def test_a_hand_that_is_beaten_for_high_shows_for_its_low_and_a_mucked_low_stays_hidden():
    hands = [KINGS, NUT_LOW, "Ac3d9c9s"]
    game = deal({1: 20, 2: 20, 3: 20}, hands=hands, board=LOW_BOARD, rules=HI_LO)
    play(game, CALL, CALL, CHECK)
    call_down(game)
    first, second, mucked = seen_by(Viewer(), game.record()).players
    assert (first.hand.low, second.hand.low.description) == (None, "7-5-4-2-A low")
    assert mucked.hand is None


def test_in_short_deck_a_flush_beats_a_full_house_and_a_straight_beats_three_of_a_kind():
    worst_first = [
        ("Ah Ad", "As Kc 9d", Rank.THREE_OF_A_KIND),
        ("Ah 6d", "7s 8c 9d", Rank.STRAIGHT),
        ("Th 6d", "7s 8c 9d", Rank.STRAIGHT),
        ("Ah Ad", "As Kc Kd", Rank.FULL_HOUSE),
        ("6h 7h", "8h 9h Jh", Rank.FLUSH),
        ("6h 6d", "6s 6c 7d", Rank.FOUR_OF_A_KIND),
        ("Ah 6h", "7h 8h 9h", Rank.STRAIGHT_FLUSH),
        ("Ah Kh", "Qh Jh Th", Rank.ROYAL_FLUSH),
    ]
    hands = [hand(SHORT_DECK, own, board) for own, board, _ in worst_first]
    assert [each.rank for each in hands] == [rank for _, _, rank in worst_first]
    assert sorted(set(hands)) == hands
    assert hands[1].description == "straight, nine high"


@pytest.mark.parametrize("name", EVERY_GAME)
def test_the_account_ends_at_the_stacks_that_the_engine_paid(name):
    for seed in range(60):
        random = Random(seed)
        dealt = random_deal(random, EVERY_GAME[name])
        game, choose = dealt.game(), random_style(random)
        while not game.is_over:
            game.act(choose(game.legal_actions())) if game.to_act else game.advance()
        account = account_of(game.record())
        stacks = {each.player.seat: each.money_left for each in account.moves + account.awards}
        assert dealt.money | stacks == money(game), seed
        assert sum(money(game).values()) == sum(dealt.money.values()), seed

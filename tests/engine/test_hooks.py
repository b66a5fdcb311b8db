"""What a subclass of the rules can change."""

from itertools import combinations
from random import Random

import pytest

from games.engine import (
    ALL_CARDS,
    Action,
    ActionKind,
    ClassicRules,
    Deck,
    Hand,
    HoldemRules,
    Player,
    ShortDeckRules,
    evaluate,
    format_cards,
    parse_cards,
)

DEUCES = parse_cards("2c 2d 2h 2s")


class FourCards(HoldemRules):
    hole_cards = 4


class DeucesWild(HoldemRules):
    wild_cards = DEUCES


class SixesWild(ShortDeckRules):
    wild_cards = parse_cards("6c 6d 6h 6s")


def dealt(rules, cards, stacks=(100, 100, 100)):
    players = [Player(seat, f"P{seat}", money) for seat, money in enumerate(stacks, start=1)]
    game = rules.next_game(players, Deck(parse_cards(cards)), number=1, last=None)
    game.advance()
    return game


def checked_down(game):
    while not game.is_over:
        if game.to_act:
            game.act(Action(ActionKind("call" if "call" in game.legal_actions() else "check")))
        else:
            game.advance()
    return game


def hand_of(rules, cards):
    return rules.hand(tuple(parse_cards(cards)), ())


@pytest.mark.parametrize("rules", [HoldemRules(), ShortDeckRules()], ids=["full", "short"])
@pytest.mark.parametrize("tries", [25, pytest.param(1500, marks=pytest.mark.exhaustive)])
def test_a_hand_is_the_best_five_of_any_number_of_cards(rules, tries):
    random, rank = Random(tries), evaluate if rules.hand_type is Hand else rules.hand_type
    for _ in range(tries):
        deck = rules.deck[random.choice((0, -28, -16)) :]
        cards = tuple(random.sample(deck, random.randint(8, 11)))
        assert rules.hand(cards[5:], cards[:5]) == max(map(rank, combinations(cards, 5))), cards


def test_a_full_house_takes_the_highest_pair_over_a_second_three_of_a_kind():
    hand = hand_of(HoldemRules(), "9c 9d 9h 5c 5d 5h Ks Kc")
    assert hand.description == "full house, nines over kings"


def test_all_four_cards_can_play():
    game = checked_down(dealt(FourCards(), "2h 3h 4h 9h  As Ad Kc 6d  Jh Ac 7s 8d Qs", (50, 50)))
    assert [(each.hand.description, each.money) for each in game.players] == [
        ("flush, jack high", 52),
        ("three of a kind, aces", 48),
    ]


def test_fewer_than_five_cards_rank_by_their_equal_values():
    order = ["Kd", "Ad", "Ad 3c 2c", "2c 2d", "2c 2d Ah", "3c 3d 2h 2s", "2c 2d 2h", "2c 2d 2h 2s"]
    hands = [hand_of(HoldemRules(), cards) for cards in order]
    assert [each.strength for each in hands] == sorted({each.strength for each in hands})
    assert hands[5].description == "two pair, threes and twos"


@pytest.mark.parametrize(
    ("cards", "description", "five"),
    [
        ("2c Ah Kd 9s 5c", "one pair, aces", "Ah 2c Kd 9s 5c"),
        ("2c 9h 8d 6s 5c", "straight, nine high", "9h 8d 2c 6s 5c"),
        ("2c Ah 3d 4s 5c", "straight, five high", "5c 4s 3d 2c Ah"),
        ("2c Kh 9h 7h 4h", "flush, ace high", "2c Kh 9h 7h 4h"),
        ("2c 2d As Ks Qs", "royal flush", "As Ks Qs 2c 2d"),
        ("2c 9c 9d 9h 9s", "four of a kind, nines", "9c 9d 9h 9s 2c"),
    ],
)
def test_a_wild_card_is_named_for_what_it_makes_and_shown_as_itself(cards, description, five):
    hand = hand_of(DeucesWild(), cards)
    assert (hand.description, format_cards(hand.best_five)) == (description, five)


@pytest.mark.parametrize("rules", [DeucesWild(), SixesWild()], ids=["full", "short"])
@pytest.mark.parametrize(
    ("n_wild", "tries"),
    [
        *((1, 150), (2, 8)),
        pytest.param(2, 300, marks=pytest.mark.exhaustive),
        pytest.param(3, 20, marks=pytest.mark.exhaustive),
    ],
)
def test_wild_cards_make_the_best_hand_that_any_cards_in_their_place_would(rules, n_wild, tries):
    random, rank = Random(tries), evaluate if rules.hand_type is Hand else rules.hand_type
    plain = [card for card in rules.deck if card not in rules.wild_cards]
    for _ in range(tries):
        natural = tuple(random.sample(plain, random.randint(5, 7) - n_wild))
        others = combinations([card for card in rules.deck if card not in natural], n_wild)
        best = max(rank(natural + each).strength for each in others)
        assert rules.hand(tuple(rules.wild_cards[:n_wild]), natural).strength == best, natural


def test_rules_that_choose_their_winners_see_every_hand_once_and_in_turn_order():
    seen = []

    class SecondBest(HoldemRules):
        def winners(self, players):
            seen.append([player.seat for player in players])
            return [sorted(players, key=lambda player: player.hand)[-2]]

    game = checked_down(dealt(SecondBest(), "Qs Qh  As Ah  Ks Kh  2c 7d 9h Js 4c"))
    assert (seen, [player.seat for player in game.winners]) == ([[2, 3, 1]], [3])


def test_bet_limits_are_on_top_of_a_call_and_within_the_stack():
    class Spread(HoldemRules):
        def bet_limits(self, player, round_):
            return (3, round_.pot + 7) if round_.number == 1 else (0, 0)

    game = dealt(Spread(), format_cards(ALL_CARDS), (100, 9, 100))
    assert game.legal_actions()["raise"] == {"min": 5, "max": 12}
    game.act(game.view().raise_to(5))
    assert game.legal_actions()["raise"] == {"min": 8, "max": 9}
    game.act(game.view().call()), game.act(game.view().call()), game.advance()
    assert game.legal_actions() == {"fold": {}, "check": {}}


def test_a_small_raise_that_the_rules_allow_can_be_raised_again():
    class Spread(HoldemRules):
        def bet_limits(self, player, round_):
            return 1, 10

    game = dealt(Spread(), format_cards(ALL_CARDS), (100, 100))
    game.act(game.view().raise_to(12)), game.act(game.view().raise_to(13))
    assert game.legal_actions()["raise"] == {"min": 14, "max": 23}


def test_the_classic_game_asks_for_its_bet_limits_too():
    class Growing(ClassicRules):
        def bet_limits(self, player, round_):
            return round_.pot + 1, round_.pot + 2

    game = dealt(Growing(), format_cards(ALL_CARDS), (9, 9))
    for offered in ({"min": 1, "max": 2}, {"min": 3, "max": 4}, {"min": 7, "max": 7}):
        if not game.to_act:
            game.advance()
        assert game.legal_actions()["bet"] == offered
        game.act(game.view().bet(offered["max"]))

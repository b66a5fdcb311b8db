from games.bots import View
from games.bots.shark import ClassicShark
from tests.support import scenario
from tests.support.holdem import FOLD


def classic_choice(game):
    action = ClassicShark().act(View.of(game))
    return action.amount or action.kind


def after_a_bet(bet, hand, **table):
    game = scenario.deal("KhKd", hand, **table)
    game.act(scenario.action(bet))
    return classic_choice(game)


def test_in_the_classic_game_it_risks_the_least_even_with_the_best_hand():
    assert classic_choice(scenario.deal("9s9d", "KhKd")) == 1
    assert classic_choice(scenario.deal("9s9d", "KhKd", fixed_bet=3)) == 3


def test_a_bet_that_it_need_not_match_is_worth_a_long_shot():
    assert [after_a_bet(bet, "Ah3d") for bet in (1, 10)] == [FOLD, 1]
    assert after_a_bet(10, "Ah3d", fixed_bet=10) == FOLD


def test_it_never_folds_a_game_that_all_others_have_left():
    assert after_a_bet(FOLD, "4h3d") == 1

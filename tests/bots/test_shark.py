import pytest

from games.bots import BUILT_INS, View
from games.bots.shark import ClassicShark, HoldemShark
from tests.support import holdem, scenario
from tests.support.arena import RULES, report_of
from tests.support.holdem import ALL_IN, CALL, CHECK, FOLD

RIVALS = [name for name in BUILT_INS if name != "shark"]
DEEP = {1: 600, 2: 600}


def classic_choice(game):
    action = ClassicShark().act(game.view(View))
    return action.amount or action.kind


def holdem_choice(game):
    return HoldemShark().act(game.view(View))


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


@pytest.mark.parametrize(("hand", "expected"), [("AhKd", CALL), ("ThTd", CALL), ("Qh6d", FOLD)])
def test_it_calls_an_all_in_with_good_hands_only(hand, expected):
    game = holdem.deal(DEEP, hands=[hand, "2s3s"])
    holdem.play(game, ALL_IN)
    assert holdem_choice(game).kind == expected


def test_the_price_leaves_out_what_it_cannot_win():
    game = holdem.deal({1: 12, 2: 600}, hands=["KhQd", "2s3s"])
    holdem.play(game, ALL_IN)
    assert holdem_choice(game).reason.endswith("the call needs 25%")  # $6 for a pot of $24


def test_the_same_hand_at_the_same_price_folds_to_one_who_has_shown_more():
    def on_the_river(*flop):
        game = holdem.on_the_flop(DEEP, hands=["9d3d", "2s3s"])
        holdem.play_round(game, *flop)
        holdem.play_round(game, *[CHECK, CHECK] if CHECK in flop else [game.pot, CALL])
        holdem.play(game, CHECK, game.pot)
        return holdem_choice(game).kind

    assert [on_the_river(CHECK, CHECK), on_the_river(12, CALL)] == [CALL, FOLD]


def test_it_is_not_pushed_off_a_good_hand_by_one_who_only_raises():
    game = holdem.deal(DEEP, hands=["Jh3d", "2s3s"])
    holdem.play_round(game, 18, CALL)
    holdem.play_round(game, CHECK, 36, CALL)
    holdem.play(game, 54, ALL_IN)
    assert holdem_choice(game).kind == CALL


def test_it_bluffs_one_opponent_who_can_fold_and_says_so():
    def with_nothing(money):
        hands = ["4h3d", "2s3s", "KhKd"][: len(money)]
        return holdem_choice(holdem.on_the_flop(money, hands=hands))

    assert with_nothing(DEEP).reason.startswith("A bluff")
    assert with_nothing({1: 600, 2: 10}).kind == with_nothing(DEEP | {3: 600}).kind == CHECK


@pytest.mark.long
@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(
    "rival",
    [
        pytest.param(name, marks=() if name in ("standard", "rock") else pytest.mark.exhaustive)
        for name in RIVALS
    ],
)
def test_its_interval_is_above_zero_against_each_other_built_in(rules, rival):
    shark, _ = report_of("shark", rival, rules=rules, deals=1000).results
    assert shark.winnings.low > 0


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.long
@pytest.mark.exhaustive
def test_it_wins_at_a_mixed_table_of_six(rules):
    rivals = ["standard", "caller", "rock", "dreamer", "fox"]
    assert report_of("shark", *rivals, rules=rules, deals=100).results[0].winnings.low > 0

"""Single decisions that any good player would agree with, and the balance of whole ranges."""

from random import Random

import numpy as np
import pytest

from games.bots import View
from games.bots.shark import HoldemShark
from games.bots.shark.hands import on_board
from games.engine import ALL_CARDS, FIXED_LIMIT, POT_LIMIT, HoldemRules
from games.odds import COMBOS, combo_index
from tests.support import holdem
from tests.support.holdem import ALL_IN, CALL, CHECK, FOLD

DEEP = {1: 600, 2: 600}
HANDS = [tuple(ALL_CARDS[index] for index in combo) for combo in COMBOS]


def choice(game):
    return HoldemShark().act(View.of(game))


def choices(game, hands=None):
    """What it does on this turn with each of these hands, by default a sample of all."""
    view = View.of(game)
    hands = [hand for hand in hands or Random(1).sample(HANDS, 150) if not {*hand} & {*view.board}]
    return {hand: HoldemShark().act(view._replace(cards=hand)) for hand in hands}


def share_of(actions, *kinds):
    return np.mean([action.kind in kinds for action in actions.values()])


@pytest.mark.parametrize(("hand", "expected"), [("AhKd", CALL), ("QhQd", CALL), ("Qh6d", FOLD)])
def test_it_calls_an_all_in_with_good_hands_only(hand, expected):
    game = holdem.deal(DEEP, hands=[hand, "2s3s"])
    holdem.play(game, ALL_IN)
    assert choice(game).kind == expected


def test_the_price_leaves_out_what_it_cannot_win():
    game = holdem.deal({1: 120, 2: 600}, hands=["KhKd", "2s3s"])
    holdem.play(game, ALL_IN)
    assert choice(game).reason.endswith("their range, and the call needs 48%")  # $114 for $240


@pytest.mark.parametrize("seats", [2, 6, 10])
@pytest.mark.parametrize("money", [100, 600, 60_000])
def test_the_nuts_never_folds_and_the_worst_hand_never_calls_the_river(seats, money):
    others = ["2h2d", "3h3d", "4h4d", "5h5d", "6h6d", "7h7d", "8h8d", "9h9d", "ThTd"][: seats - 1]
    for hand, never in (("AsKs", FOLD), ("3c2c", CALL)):
        for size in (30, 90, ALL_IN):
            table = dict.fromkeys(range(1, seats + 1), money)
            game = holdem.on_the_river(table, hands=[hand, *others], board="Qs 9s 5s Jd 7c")
            holdem.play(game, CHECK, size, *[FOLD] * (seats - 2))
            assert choice(game).kind != never


def test_it_opens_more_hands_the_later_its_seat():
    def opened(seats, folds):
        game = holdem.deal(dict.fromkeys(range(1, seats + 1), 600))
        holdem.play(game, *[FOLD] * folds)
        return 1 - share_of(choices(game), FOLD)

    assert 0 < opened(10, 0) < 0.2 < 0.3 < opened(10, 7) < 0.72 < 0.75 < opened(2, 0)


@pytest.mark.parametrize("betting", [POT_LIMIT, FIXED_LIMIT])
def test_it_raises_aces_under_any_limit(betting):
    game = holdem.deal(DEEP, rules=HoldemRules(betting=betting))
    holdem.play(game, 12)
    assert choice(game).kind == "raise"


def test_it_defends_more_against_a_smaller_bet_and_enough_that_no_bluff_is_free():
    def defended(bet):
        game = holdem.deal(DEEP, board="Ks 9c 4h 2s 7d")
        holdem.play(game, 18)
        hands = [hand for hand, action in choices(game).items() if action.kind == CALL]
        holdem.play_round(game, CALL)
        holdem.play(game, CHECK, bet)
        return 1 - share_of(choices(game, hands), FOLD)

    tiny, half, double = map(defended, (6, 18, 72))  # into 36
    assert tiny > half > double > 0.15
    assert (tiny > 0.7, half > 0.45) == (True, True)


def test_its_river_bets_are_mostly_for_value_and_it_owns_up_to_the_bluffs():
    game, hands = holdem.on_the_flop(DEEP, board="Ks 9c 4h 2s 7d"), HANDS[::3]
    for _ in range(2):  # only the hands that it checks twice come to the river this way
        holdem.play(game, CHECK)
        hands = [hand for hand, action in choices(game, hands).items() if action.kind == CHECK]
        holdem.play_round(game, CHECK)
    holdem.play(game, CHECK)
    ahead = on_board(game.board).ahead
    bets = {hand: action for hand, action in choices(game, hands).items() if action.kind == "bet"}
    bluffs = [action for hand, action in bets.items() if ahead[combo_index(hand)] < 0.4]
    assert 0.1 < len(bluffs) / len(bets) < 0.5
    assert all(action.reason.startswith("A bluff") for action in bluffs)


@pytest.mark.parametrize("rounds", [0, 1, 2])
def test_a_huge_all_in_is_called_by_its_best_hands_alone(rounds):
    game = holdem.on_the_flop(DEEP, board="Ks 9c 4h 2s 7d")
    for _ in range(rounds):
        holdem.call_round(game)
    holdem.play(game, CHECK, ALL_IN)  # 50 pots
    assert 0.005 < share_of(choices(game, HANDS[::5]), CALL) < 0.1

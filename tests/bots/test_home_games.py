"""The built-in bots in cents, over straddles, in bomb pots and on two boards."""

from random import Random

import pytest

from games.bots import BUILT_INS, View, bot_for
from games.engine import CENT, HoldemRules, OmahaRules, Stakes
from tests.engine.test_options import ALL_STRADDLE, DOUBLE_BOARD, deal, play
from tests.support.home_games import home_game
from tests.support.random_holdem import EVERY_GAME


@pytest.mark.parametrize("name", BUILT_INS)
def test_each_plays_legally_bets_round_amounts_and_says_when_it_is_slow(monkeypatch, name):
    random, asked, sized = Random(name), [], 0
    luck = lambda view, opponents=None: asked.append(view) or random.random()  # noqa: E731
    monkeypatch.setattr(View, "chance", luck)
    monkeypatch.setattr("games.bots.chances._chances_by_variant", {})
    for rules in [*EVERY_GAME.values()] * 3:
        game, bot = home_game(random, rules), bot_for(rules, name=name)
        bot.random = random
        while not game.is_over:
            if not game.to_act:
                game.advance()
                continue
            view = View.of(game)
            asked.clear()
            action = bot.act(view)
            assert not asked or BUILT_INS[name].is_slow(view)
            limits = view.legal[action.kind]
            if "min" in limits and limits["min"] < action.amount < limits["max"]:
                assert action.amount % (100 if action.amount > 1000 else 5) == 0
                sized += 1
            game.act(action)
    assert sized or name == "caller"


@pytest.mark.parametrize("name", ["standard", "shark"])
def test_aces_open_over_a_straddle_and_a_straddler_never_folds_for_free(name):
    rules = HoldemRules(stakes=Stakes(25, 50), chip=CENT)
    game = deal([5000] * 3, ALL_STRADDLE, rules=rules, top="7h 2c Ah Ad 9s 4d")
    bot = bot_for(rules, name=name)
    opening = bot.act(View.of(game))
    assert (opening.kind, 200 <= opening.amount <= 400, opening.amount % 25) == ("raise", True, 0)
    play(game, "call", "call")
    assert bot.act(View.of(game)).kind != "fold"


def test_a_hand_that_has_one_board_locked_is_worth_half_and_calls():
    game = deal([200, 200], DOUBLE_BOARD, top="Ah Kh 7c 2d 3c 8d 9s Qh Jh Th")
    game.advance()
    play(game, "bet 8")
    view = View.of(game)
    assert (view.hand.name, len(view.boards)) == ("high card", 2)
    assert view.chance() > 0.65
    for name in ("standard", "shark", "dreamer", "rock", "fox"):
        assert bot_for(game.rules, name=name).act(view).kind != "fold", name


def test_ten_omaha_hands_and_two_boards_leave_cards_for_the_sharks_estimate():
    game = deal([200] * 10, DOUBLE_BOARD, rules=OmahaRules())
    game.advance()
    play(game, "bet 20", *["call"] * 8)
    assert bot_for(game.rules, name="shark").act(View.of(game)).kind in game.legal_actions()

"""The blinds are $3 and $6."""

from games.engine import HoldemRules, presets
from games.engine.betting.structures import FIXED_LIMIT, POT_LIMIT
from tests.support import scenario
from tests.support.holdem import ALL_IN, CALL, deal, on_the_flop, play

THREE = {4: 200, 7: 200, 2: 200}


def offered(game):
    return presets(game.record(), game.legal_actions())


def test_an_opening_raise_is_sized_in_big_blinds():
    assert offered(deal(THREE)) == {"2.5 BB": 15, "3 BB": 18, "4 BB": 24, "Pot": 21, "All-in": 200}


def test_a_raise_of_the_pot_counts_the_antes_the_callers_and_ones_own_call():
    game = deal(THREE, ante=1)
    play(game, CALL)
    assert offered(game)["Pot"] == 6 + 21
    play(game, CALL)
    assert offered(game)["Pot"] == 6 + 21


def test_a_re_raise_is_a_multiple_of_the_raise_named_in_big_blinds():
    game = deal(THREE)
    play(game, 20)
    assert offered(game) == {"8.5 BB": 51, "10 BB": 60, "13 BB": 78, "Pot": 66, "All-in": 200}


def test_half_of_an_odd_pot_is_rounded_up():
    game = on_the_flop(THREE, ante=1)
    assert offered(game) == {"⅓ pot": 7, "½ pot": 11, "¾ pot": 16, "Pot": 21, "All-in": 199}


def test_at_a_quarter_and_a_half_sizes_are_whole_quarters():
    game = on_the_flop(dict.fromkeys(THREE, 5000), blinds=(25, 50))
    play(game, 137)
    assert offered(game) == {"⅓ pot": 275, "½ pot": 350, "¾ pot": 450, "Pot": 561, "All-in": 5000}


def test_a_big_blind_that_cannot_be_halved_gives_whole_big_blinds():
    game = deal(dict.fromkeys(THREE, 2500), blinds=(10, 25))
    assert offered(game) == {"2 BB": 50, "3 BB": 75, "4 BB": 100, "Pot": 85, "All-in": 2500}


def test_pot_limit_ends_at_the_pot_unless_the_stack_is_shorter():
    rules = HoldemRules(betting=POT_LIMIT)
    assert offered(deal(THREE, rules=rules)) == {"2 BB": 12, "2.5 BB": 15, "3 BB": 18, "Pot": 21}
    short = deal({4: 200, 7: 200, 2: 14}, rules=rules)
    assert offered(short) == {
        "2 BB": 12,
        "Pot": 14,
        "All-in": 14,
    }


def test_fixed_limit_has_none():
    assert offered(deal(THREE, rules=HoldemRules(betting=FIXED_LIMIT))) == {}


def test_no_size_is_more_than_the_player_has():
    game = deal({4: 200, 7: 200, 2: 20})
    assert offered(game) == {"2 BB": 12, "2.5 BB": 15, "3 BB": 18, "Pot": 20, "All-in": 20}


def test_a_player_short_of_the_least_raise_is_offered_only_their_all_in():
    game = on_the_flop({4: 200, 7: 45, 2: 200})
    play(game, 30)
    assert set(offered(game).values()) == {45}


def test_no_size_is_less_than_the_least_bet():
    game = on_the_flop({4: 200, 7: 200})
    assert presets(game.record(), {"bet": {"min": 9, "max": 200}})["½ pot"] == 9


def test_there_are_none_without_a_raise_legal():
    game = deal({4: 200, 7: 50})
    play(game, ALL_IN)
    assert offered(game) == {}


def test_the_classic_game_has_none():
    assert offered(scenario.deal("Ah Ad", "Kh Kd")) == {}

"""The blinds are $3 and $6."""

from games.engine import presets
from tests.support import scenario
from tests.support.holdem import ALL_IN, CALL, deal, on_the_flop, play

THREE = {4: 200, 7: 200, 2: 200}


def offered(game):
    return presets(game.record(), game.legal_actions())


def test_an_opening_raise_is_sized_in_big_blinds():
    assert offered(deal(THREE)) == {"3 BB": 18, "4 BB": 24, "Pot": 21, "All-in": 200}


def test_a_raise_of_the_pot_counts_the_antes_the_callers_and_ones_own_call():
    game = deal(THREE, ante=1)
    play(game, CALL)
    assert offered(game)["Pot"] == 6 + 21
    play(game, CALL)
    assert offered(game)["Pot"] == 6 + 21


def test_after_a_raise_sizes_follow_the_pot():
    game = deal(THREE)
    play(game, 20)
    assert offered(game) == {"Min": 34, "½ pot": 43, "Pot": 66, "All-in": 200}


def test_half_of_an_odd_pot_is_rounded_up():
    game = on_the_flop(THREE, ante=1)
    assert offered(game) == {"Min": 6, "½ pot": 11, "Pot": 21, "All-in": 199}


def test_no_size_is_more_than_the_player_has():
    game = deal({4: 200, 7: 200, 2: 20})
    assert offered(game) == {"3 BB": 18, "4 BB": 20, "Pot": 20, "All-in": 20}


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

"""Pot limit and fixed limit. tests/engine/test_holdem_betting.py has no limit."""

from dataclasses import replace

import pytest

from games.engine import (
    FIXED_LIMIT,
    POT_LIMIT,
    ActionKind,
    Deck,
    FixedLimit,
    ForcedBet,
    HoldemRules,
    IllegalActionError,
    Positions,
)
from tests.support.holdem import (
    ALL_IN,
    CALL,
    CHECK,
    FOLD,
    call_round,
    deal,
    limits,
    on_the_flop,
    play,
    seated,
)

POT = {"rules": HoldemRules(betting=POT_LIMIT), "blinds": (1, 2)}
FIXED = {"rules": HoldemRules(betting=FIXED_LIMIT), "blinds": (10, 20)}


def deep(count):
    return dict.fromkeys(range(1, count + 1), 1000)


def pot_of_100(money):
    """Four players have each put in 25."""
    return on_the_flop(money, **POT | {"blinds": (10, 25)})


def test_a_pot_of_100_and_a_bet_of_50_allow_250():
    game = pot_of_100(deep(4))
    assert limits(game) == (25, 100)
    play(game, 50)
    assert limits(game) == (100, 250)
    with pytest.raises(IllegalActionError, match=r"cannot raise to \$251: the maximum is \$250"):
        play(game, 251)


def test_at_1_2_the_first_raise_is_to_7_and_the_next_cold_players_to_24():
    game = deal(deep(5), **POT)
    assert limits(game) == (4, 7)
    play(game, 7)
    assert limits(game) == (12, 24)


def test_the_small_blind_first_in_may_raise_to_6():
    game = deal(deep(4), **POT)
    play(game, FOLD, FOLD)
    assert limits(game) == (4, 6)


def test_before_the_flop_short_and_dead_blinds_count_as_full():
    assert limits(deal(deep(4) | {2: 1}, **POT)) == (4, 7)
    dead_small_blind = deal({2: 99, 3: 99, 4: 99}, at=Positions(4, 1, 2), **POT)
    assert limits(dead_small_blind) == (4, 7)
    call_round(dead_small_blind)
    assert limits(dead_small_blind) == (2, 6)


def test_antes_are_part_of_the_pot():
    assert limits(deal(deep(4), ante=1, **POT)) == (4, 11)


def test_over_a_straddle_of_4_the_most_is_15_or_19_after_one_caller():
    usual = deal(deep(6), **POT)
    straddle = ForcedBet(3, ActionKind.STRADDLE, 4)
    setup = replace(usual.setup, blinds=(*usual.setup.blinds, straddle))
    game = usual.rules.new_game(seated(deep(6)), Deck.shuffled(), number=1, setup=setup)
    game.advance()
    assert limits(game)[1] == 15
    play(game, CALL)
    assert limits(game)[1] == 19


def test_after_a_bet_of_100_and_an_all_in_for_130_a_raise_is_to_between_230_and_590():
    game = pot_of_100(deep(4) | {2: 130})
    play(game, 100, ALL_IN)
    assert limits(game) == (230, 590)
    play(game, CALL, FOLD)
    assert (game.to_act.seat, limits(game)) == (1, None)


def test_a_stack_that_is_less_than_the_pot_is_the_limit():
    assert limits(pot_of_100(deep(4) | {1: 60})) == (25, 60)


def test_fixed_bets_are_one_big_blind_before_and_on_the_flop_and_two_after():
    game, sizes = deal(deep(3), **FIXED), []
    for _ in range(4):
        sizes.append(limits(game))
        call_round(game)
    assert sizes == [(40, 40), (20, 20), (40, 40), (40, 40)]


def test_a_round_has_a_bet_and_three_raises_and_the_big_blind_is_a_bet():
    game = deal(deep(3), **FIXED)
    play(game, 40, 60, 80)
    with pytest.raises(IllegalActionError, match="the betting is capped"):
        play(game, 100)
    call_round(game)
    play(game, 20, 40, 60, 80)
    assert limits(game) is None


def test_a_round_that_is_down_to_two_players_before_the_cap_has_none():
    game = deal(deep(3), **FIXED)
    play(game, 40, 60, FOLD, 80, 100, 120)
    assert limits(game) == (140, 140)


def test_a_player_who_is_all_in_does_not_keep_the_cap_on_the_other_two():
    game = deal(deep(3) | {3: 20}, **FIXED)
    play(game, CALL, 40, 60, 80)
    assert limits(game) == (100, 100)


def test_a_cap_that_is_reached_stays_when_somebody_folds():
    game = deal(deep(3), **FIXED)
    play(game, 40, 60, 80, FOLD)
    assert limits(game) is None


def test_an_all_in_of_5_reopens_nothing_and_may_be_completed_to_20():
    game = on_the_flop(deep(4) | {2: 5}, **FIXED)
    play(game, CHECK, ALL_IN)
    assert limits(game) == (20, 20)
    play(game, CALL, CALL)
    assert (game.to_act.seat, limits(game)) == (1, None)


def test_a_completed_bet_is_the_first_of_four_and_reopens_the_betting():
    game = on_the_flop(deep(4) | {2: 5}, **FIXED)
    play(game, CHECK, ALL_IN, 20, CALL, 40, 60, 80)
    assert limits(game) is None


@pytest.mark.parametrize(("all_in", "raise_to"), [(15, 35), (10, 30)])
def test_an_all_in_of_half_a_bet_or_more_counts_as_a_bet(all_in, raise_to):
    game = on_the_flop(deep(3) | {2: all_in}, **FIXED)
    play(game, CHECK, ALL_IN)
    assert limits(game) == (raise_to, raise_to)
    play(game, CALL)
    assert (game.to_act.seat, limits(game)) == (1, (raise_to, raise_to))


def test_a_cap_of_five_bets_allows_one_more_raise():
    game = deal(deep(3), **FIXED | {"rules": HoldemRules(betting=FixedLimit(cap=5))})
    play(game, 40, 60, 80, 100)
    assert limits(game) is None

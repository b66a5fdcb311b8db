"""The blinds are $3 and $6. Unless hands are given, each player beats all listed after them."""

import pytest

from tests.support.holdem import (
    ACES,
    ALL_IN,
    CALL,
    CHECK,
    FOLD,
    KINGS,
    OTHER_ACES,
    OTHER_KINGS,
    QUEENS,
    ROYAL_BOARD,
    TENS,
    call_down,
    deal,
    money,
    on_the_flop,
    on_the_river,
    play,
    play_round,
    pots,
    step,
)


def test_when_all_fold_the_big_blind_wins_the_small_blind_and_its_own_match():
    game = deal({4: 50, 7: 50, 2: 50})
    events = play_round(game, FOLD, FOLD)
    assert events == [("uncalled", 7, 3), ("award", 7, 6, 0), ("game_over", 1)]
    assert money(game) == {4: 47, 7: 53, 2: 50}


def test_only_the_uncalled_part_of_a_raise_goes_back():
    game = on_the_flop({3: 100, 8: 100})
    assert play_round(game, 10, 45, FOLD)[:2] == [("uncalled", 8, 35), ("award", 8, 32, 0)]


def test_the_bigger_all_in_gets_back_what_nobody_matched_and_that_is_no_win():
    game = deal({6: 70, 9: 200, 1: 45, 4: 310})
    assert play_round(game, CALL, ALL_IN, CALL, FOLD, CALL)[0] == ("uncalled", 4, 240)
    call_down(game)
    assert money(game) == {6: 191, 9: 194, 1: 0, 4: 240}
    assert [player.seat for player in game.record().winners] == [6]


def test_each_all_in_amount_makes_a_pot():
    game = deal({2: 10, 3: 25, 5: 25, 7: 60, 8: 100, 10: 100})
    play_round(game, ALL_IN, ALL_IN, CALL, CALL, CALL, CALL)
    assert pots(game) == [(60, {2, 3, 5, 7, 8, 10}), (75, {3, 5, 7, 8, 10}), (105, {7, 8, 10})]
    call_down(game)
    assert money(game) == {2: 60, 3: 75, 5: 0, 7: 105, 8: 40, 10: 40}


def test_a_player_one_dollar_short_cannot_win_that_dollar():
    game = deal({3: 29, 5: 30, 9: 30})
    play_round(game, ALL_IN, CALL, CALL)
    assert pots(game) == [(87, {3, 5, 9}), (2, {5, 9})]


def test_the_others_build_a_side_pot_in_later_rounds():
    game = deal({5: 20, 6: 150, 1: 150, 3: 150})
    play_round(game, 20, CALL, CALL, CALL)
    play_round(game, CHECK, CHECK, CHECK)
    assert pots(game) == [(80, {5, 6, 1, 3})]
    play_round(game, 15, CALL, CALL)
    play_round(game, 30, CALL, FOLD)
    assert pots(game) == [(80, {5, 6, 1}), (105, {6, 1})]
    call_down(game)
    assert money(game) == {5: 80, 6: 190, 1: 85, 3: 115}


def test_the_last_player_in_a_side_pot_wins_it_with_the_worse_hand():
    game = on_the_flop({1: 10, 4: 80, 9: 80})
    play_round(game, ALL_IN, 30, CALL)
    play_round(game, CHECK, 20, FOLD)
    call_down(game)
    assert money(game) == {1: 48, 4: 50, 9: 90}


def test_a_short_big_blind_wins_only_that_much_from_each():
    game = deal({3: 90, 4: 4, 6: 90, 9: 90}, hands=[KINGS, ACES, QUEENS, TENS])
    play_round(game, 20, FOLD, CALL)
    call_down(game)
    assert money(game) == {3: 102, 4: 12, 6: 70, 9: 90}


def test_two_tie_for_the_side_pot_under_a_better_short_stack():
    game = on_the_flop({2: 70, 5: 11, 6: 70, 9: 70}, hands=[KINGS, ACES, QUEENS, OTHER_KINGS])
    play(game, ALL_IN, CALL, CALL, CALL)
    call_down(game)
    assert money(game) == {2: 89, 5: 68, 6: 0, 9: 88}


def test_a_short_stack_that_ties_shares_only_the_main_pot():
    game = on_the_flop({2: 14, 5: 50, 6: 50}, hands=[ACES, KINGS, OTHER_ACES])
    play(game, ALL_IN, ALL_IN, CALL)
    call_down(game)
    assert money(game) == {2: 30, 5: 0, 6: 102}


def test_folded_money_makes_no_pots_of_its_own_and_so_no_odd_dollars():
    game = deal(dict.fromkeys([1, 2, 4, 7], 40), blinds=(1, 3), board=ROYAL_BOARD)
    play_round(game, 8, CALL, FOLD, FOLD)
    assert pots(game) == [(20, {4, 7})]
    call_down(game)
    assert money(game) == {1: 39, 2: 37, 4: 42, 7: 42}


@pytest.mark.parametrize("seats", [(1, 2, 3, 4, 5), (6, 8, 9, 2, 4), (9, 1, 3, 5, 7)])
def test_odd_dollars_go_one_each_from_the_left_of_the_button(seats):
    game = deal(dict.fromkeys(seats, 50), board=ROYAL_BOARD)
    play(game, CALL, CALL, CALL, FOLD)
    call_down(game)
    assert [money(game)[seat] for seat in seats] == [47, 51, 51, 51, 50]


def test_heads_up_the_odd_dollar_goes_to_the_big_blind():
    game = deal({8: 50, 3: 50}, board=ROYAL_BOARD, ante=5, is_big_blind_ante=True)
    call_down(game)
    assert money(game) == {8: 48, 3: 52}


def test_pots_with_the_same_winners_are_split_each_on_its_own():
    hands = [ACES, OTHER_ACES, KINGS, QUEENS, TENS]
    game = on_the_flop({1: 40, 3: 40, 4: 1, 6: 1, 8: 4}, hands=hands)
    play_round(game, 6, CALL, CALL, CALL, CALL)
    assert [amount for amount, _ in pots(game)] == [35, 9, 4]
    call_down(game)
    assert money(game) == {1: 59, 3: 57, 4: 0, 6: 0, 8: 0}


def test_each_pot_is_awarded_in_a_step_of_its_own_and_the_main_pot_last():
    game = on_the_river({2: 5, 4: 15, 6: 40, 7: 40})
    play_round(game, ALL_IN, ALL_IN, ALL_IN, CALL)
    assert (step(game), game.pot) == ([("award", 6, 50, 2)], 74)
    assert (step(game), game.pot) == ([("award", 4, 30, 1)], 44)
    assert step(game) == [("award", 2, 44, 0), ("leave", 7), ("game_over", 1)]
    assert [player.seat for player in game.record().main_winners] == [2]


def test_the_antes_go_to_the_winner_with_the_blinds():
    game = deal({4: 50, 7: 50, 9: 50, 2: 50}, ante=2)
    play_round(game, FOLD, 20, FOLD, FOLD)
    assert money(game) == {4: 45, 7: 42, 9: 48, 2: 65}


@pytest.mark.parametrize(("has", "wins", "next_best"), [(2, 8, 60), (5, 20, 51), (6, 23, 49)])
def test_a_player_all_in_by_the_ante_wins_only_as_much_of_each(has, wins, next_best):
    game = deal({4: 50, 7: 50, 9: has, 2: 50}, hands=[KINGS, QUEENS, ACES, TENS], ante=5)
    play(game, *[CALL] * (has > 5), FOLD)
    call_down(game)
    assert money(game) == {4: next_best, 7: 39, 9: wins, 2: 45}


def test_a_big_blind_short_of_the_ante_wins_whole_blinds_but_only_part_of_each_ante():
    game = deal({4: 50, 7: 7, 2: 50}, hands=[KINGS, ACES, QUEENS], ante=4)
    call_down(game)
    assert money(game) == {4: 46, 7: 21, 2: 40}


def test_ante_that_the_last_player_cannot_win_goes_back_to_those_who_folded():
    game = deal({4: 50, 7: 7, 2: 50}, ante=4)
    play_round(game, FOLD, FOLD)
    assert money(game) == {4: 46, 7: 12, 2: 49}


def test_a_big_blind_ante_is_dead_money_that_the_shortest_stack_can_win_whole():
    game = deal({4: 50, 7: 50, 2: 1}, hands=[KINGS, QUEENS, ACES], ante=6, is_big_blind_ante=True)
    call_down(game)
    assert pots(game) == [(9, {4, 7, 2}), (10, {4, 7})]
    assert money(game) == {4: 54, 7: 38, 2: 9}


def test_a_fold_to_no_bet_gives_the_pot_to_the_last_player():
    game = on_the_flop({4: 50, 9: 50})
    assert play_round(game, FOLD) == [("award", 9, 12, 0), ("game_over", 1)]
    assert money(game) == {4: 50, 9: 62}


def test_a_fold_to_no_bet_gives_up_every_pot():
    game = on_the_flop({2: 50, 5: 50, 7: 50})
    play_round(game, FOLD, CHECK, CHECK)
    assert pots(game) == [(18, {5, 7})]
    call_down(game)
    assert money(game) == {2: 50, 5: 68, 7: 50}


def test_a_short_big_blind_ante_is_won_and_not_returned_when_all_fold():
    game = deal({1: 50, 2: 8, 3: 50}, ante=6, is_big_blind_ante=True)
    assert play_round(game, FOLD, FOLD)[:2] == [("uncalled", 2, 3), ("award", 2, 8, 0)]

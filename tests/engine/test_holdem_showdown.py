"""The blinds are $3 and $6. Unless hands are given, each player beats all listed after them."""

import pytest

from games.engine import Viewer, seen_by
from tests.support.holdem import (
    ACES,
    ALL_IN,
    CALL,
    CHECK,
    FOLD,
    KINGS,
    OTHER_KINGS,
    QUEENS,
    TENS,
    call_down,
    deal,
    money,
    on_the_flop,
    on_the_river,
    play,
    play_round,
    step,
)

WORST_FIRST = [QUEENS, KINGS, ACES]


def hands_seen(game, **viewer):
    record = seen_by(Viewer(**viewer), game.record())
    with_hand = {player.seat for player in record.players if player.hand}
    actions = [action for round_ in record.rounds for action in round_.actions]
    assert {action.seat for action in actions if action.rank is not None} <= with_hand
    return with_hand


def test_with_no_bet_on_the_river_the_first_left_of_the_button_shows_first():
    game = on_the_flop({7: 50, 9: 50, 3: 50}, hands=WORST_FIRST)
    play_round(game, CHECK, CHECK, CHECK)
    play_round(game, CHECK, 10, CALL, CALL)
    assert play_round(game, CHECK, CHECK, CHECK) == [("show", 7), ("show", 9), ("show", 3)]


def test_the_last_aggressor_of_the_river_shows_first_and_a_beaten_hand_is_mucked():
    game = on_the_river({7: 50, 9: 50, 3: 50}, hands=WORST_FIRST)
    assert play_round(game, 10, 20, CALL, CALL) == [("show", 9), ("show", 3), ("muck", 7)]


def test_a_hand_that_ties_is_shown():
    game = on_the_river({1: 50, 4: 50, 5: 50}, hands=[KINGS, QUEENS, OTHER_KINGS])
    assert play_round(game, CHECK, CHECK, CHECK) == [("show", 1), ("muck", 4), ("show", 5)]


def test_a_hand_beaten_for_the_main_pot_is_still_shown_for_a_side_pot():
    game = on_the_flop({2: 5, 4: 50, 6: 50, 8: 50})
    play_round(game, ALL_IN, 20, CALL, CALL)
    play_round(game, CHECK, CHECK, CHECK)
    events = play_round(game, CHECK, CHECK, CHECK)
    assert events == [("show", 2), ("show", 4), ("muck", 6), ("muck", 8)]


def test_a_winner_whom_nobody_called_does_not_show():
    game = on_the_river({3: 50, 6: 50})
    play_round(game, 10, FOLD)
    assert (game.is_over, game.had_showdown) == (True, False)
    assert (hands_seen(game, seat=3), hands_seen(game, seat=6)) == ({3}, {6})


def test_when_all_ins_end_the_betting_all_show_and_then_each_deal_is_a_step():
    game = deal({5: 30, 8: 90, 1: 90})
    assert (play_round(game, FOLD, ALL_IN, CALL), game.board) == ([("show", 5), ("show", 8)], ())
    for number, cards in [(2, 3), (3, 4), (4, 5)]:
        assert (step(game), len(game.board), game.to_act) == ([("round", number)], cards, None)
    assert step(game) == [("award", 5, 60, 0), ("game_over", 1)]


def test_a_beaten_hand_is_shown_too_when_an_all_in_ends_the_river():
    game = on_the_river({2: 20, 7: 50})
    assert play_round(game, ALL_IN, CALL) == [("show", 2), ("show", 7)]


def test_an_all_in_hand_stays_down_while_two_others_can_still_bet():
    game = on_the_flop({2: 5, 4: 50, 6: 50})
    play_round(game, ALL_IN, CALL, CALL)
    assert (hands_seen(game), game.to_act.seat) == (set(), 4)


def test_blinds_that_put_both_all_in_leave_nothing_to_decide():
    game = deal({4: 5, 9: 2})
    assert step(game) == [("uncalled", 4, 3), ("show", 4), ("show", 9)]


def test_the_river_card_can_turn_an_all_in_around():
    game = deal({4: 30, 9: 30}, board="2c 7d 9h Js Kc")
    play(game, ALL_IN, CALL)
    call_down(game)
    assert money(game) == {4: 0, 9: 60}


@pytest.mark.parametrize(
    ("viewer", "expected"),
    [({}, {3}), ({"seat": 1}, {1, 3}), ({"seat": 6}, {3, 6}), ({"open_cards": True}, {1, 3, 6, 8})],
)
def test_a_viewer_sees_shown_hands_but_no_other_that_was_folded_or_mucked(viewer, expected):
    game = on_the_river({1: 50, 3: 50, 6: 50, 8: 50}, hands=[ACES, KINGS, QUEENS, TENS])
    play_round(game, CHECK, 10, CALL, CALL, FOLD)
    assert hands_seen(game, **viewer) == expected


def test_apart_from_the_hands_a_viewer_gets_the_whole_record():
    game = on_the_flop({1: 5, 3: 50, 6: 50})
    play_round(game, ALL_IN, 20, CALL)
    play(game, 10)
    assert seen_by(Viewer(open_cards=True), game.record()) == game.record()


def test_players_who_were_all_in_bet_no_more_when_both_get_money_back():
    # The big blind is short of the ante, and the button is short of the call.
    game = deal({3: 7, 8: 9}, ante=4)
    events = play_round(game, CALL)
    assert events == [("uncalled", 3, 1), ("uncalled", 8, 3), ("show", 3), ("show", 8)]
    call_down(game)
    assert [round_.actions for round_ in game.record().rounds[1:]] == [(), (), ()]
    assert money(game) == {3: 13, 8: 3}

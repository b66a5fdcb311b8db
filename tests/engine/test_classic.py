import pytest

from games.engine import (
    Action,
    ActionKind,
    ClassicGame,
    Deck,
    IllegalActionError,
    Player,
    PokerError,
)
from tests.support.scenario import FOLD, action, deal, money, play_round, winners

ACES, KINGS, QUEENS, OTHER_ACES = "Ah Ad", "Kh Kd", "Qh Qd", "As Ac"


def test_when_everybody_folds_nobody_wins_or_pays():
    game = deal(ACES, KINGS)
    play_round(game, FOLD, FOLD)
    assert (game.is_over, winners(game), money(game), len(game.board)) == (True, [], [10, 10], 3)


def test_the_last_player_still_decides_in_round_one_and_wins_nothing():
    game = deal(ACES, KINGS, QUEENS)
    game.act(action(FOLD))
    game.act(action(FOLD))
    assert game.to_act.seat == 3
    events = play_round(game, 4)
    assert (winners(game), money(game)) == ([3], [10, 10, 10])
    assert events[0].as_dict() == {"type": "win", "seat": 3, "amount": 0}
    assert not game.record().had_showdown


def test_the_winner_takes_every_bet_however_little_they_bet():
    game = deal(KINGS, ACES, QUEENS)
    play_round(game, 5, 1, 3)
    assert (game.pot, len(game.board)) == (9, 5)
    play_round(game, 4, 1, 3)
    assert (winners(game), money(game), game.pot) == ([2], [1, 25, 4], 0)


def test_a_fold_in_round_two_forfeits_the_first_bet_and_the_last_player_wins_at_once():
    game = deal(ACES, KINGS, QUEENS)
    play_round(game, 2, 3, 1)
    play_round(game, FOLD, FOLD)
    assert (winners(game), money(game)) == ([3], [8, 7, 15])
    assert not game.record().had_showdown


def test_a_player_with_no_money_left_stays_in_with_no_turn():
    game = deal(ACES, KINGS, money=[2, 10])
    play_round(game, 2, 1)
    assert game.to_act.seat == 2
    play_round(game, 6)
    assert money(game) == [9, 3]


def test_when_all_are_out_of_money_round_two_has_no_turns_and_the_loser_leaves():
    game = deal(ACES, KINGS)
    play_round(game, 10, 10)
    events = play_round(game)
    assert [event.type for event in events] == ["win", "leave", "game_over"]
    assert money(game) == [20, 0]


@pytest.mark.parametrize(
    ("first_seat", "first_round", "second_round", "expected"),
    [
        (1, [1, 2, 4], [1, 3, 4], [13, 5, 12]),
        (2, [2, 4, 1], [3, 4, 1], [12, 5, 13]),
        (3, [4, 1, 2], [4, 1, 3], [12, 5, 13]),
    ],
)
def test_equal_hands_keep_their_bets_and_the_odd_dollar_goes_by_turn_order(
    first_seat, first_round, second_round, expected
):
    game = deal(ACES, KINGS, OTHER_ACES, first_seat=first_seat)
    play_round(game, *first_round)
    play_round(game, *second_round)
    assert money(game) == expected


def test_several_odd_dollars_go_one_each():
    game = deal("2c 3d", "2d 3h", "2h 3s", "2s 3c", board="Ts Js Qs Ks As", first_seat=3)
    play_round(game, 1, 5, 1, 1)
    play_round(game, 1, FOLD, 1, 1)
    assert (winners(game), money(game)) == ([3, 1, 2], [12, 11, 12, 5])


def test_a_fixed_bet_is_the_only_bet_unless_less_is_left():
    game = deal(ACES, KINGS, money=[10, 2], fixed_bet=3)
    assert game.legal_actions() == {"fold": {}, "bet": {"min": 3, "max": 3}}
    for amount in (2, 4):
        with pytest.raises(IllegalActionError, match=r"is \$3"):
            game.act(action(amount))
    game.act(action(3))
    assert game.legal_actions()["bet"] == {"min": 2, "max": 2}


@pytest.mark.parametrize(
    ("refused", "reason"),
    [
        (action(0), r"the minimum is \$1"),
        (action(-1), r"the minimum is \$1"),
        (action(11), r"more than the \$10 they have left"),
        (action(1.5), "whole dollars"),
        (action("2"), "whole dollars"),
        (action(True), "whole dollars"),
        (Action(ActionKind.FOLD, 1), "a fold has no amount"),
        (Action("raise", 2), "cannot raise, only fold or bet"),
    ],
)
def test_a_refused_action_says_why_and_changes_nothing(refused, reason):
    game = deal(ACES, KINGS)
    before = game.record()
    with pytest.raises(IllegalActionError, match=reason):
        game.act(refused)
    assert game.record() == before


def test_steps_come_in_their_order():
    game = deal(ACES, KINGS)
    with pytest.raises(IllegalActionError, match="Player 1 has yet to act"):
        game.advance()
    play_round(game, FOLD, FOLD)
    assert game.legal_actions() == {}
    for step in (game.advance, game.view, lambda: game.act(action(1))):
        with pytest.raises(IllegalActionError, match="the game is over"):
            step()


@pytest.mark.parametrize(
    ("seats", "dollars", "reason"),
    [
        ([1], 10, "at least two"),
        (range(1, 25), 10, "at most 23"),
        ([1, 1], 10, "share a seat"),
        ([1, 2], 0, "no money"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(seats, dollars, reason):
    with pytest.raises(PokerError, match=reason):
        ClassicGame([Player(seat, "Somebody", dollars) for seat in seats], Deck.shuffled())

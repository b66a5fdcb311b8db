from games.engine import Viewer, seen_by
from tests.support.scenario import FOLD, deal, play_round


def seats_seen(viewer, game):
    record = seen_by(viewer, game.record())
    hands = {player.seat for player in record.players if player.hand}
    actions = [action for round_ in record.rounds for action in round_.actions]
    assert {action.seat for action in actions if action.rank is not None} == hands
    return hands


def game_in_round_two(*hands):
    game = deal(*hands or ("Ah Ad", "Kh Kd", "Qh Qd"))
    play_round(game, 1, 1, FOLD)
    return game


def test_open_cards_show_everything():
    game = game_in_round_two()
    assert seen_by(Viewer(open_cards=True), game.record()) == game.record()


def test_otherwise_a_viewer_has_only_their_own_cards_and_ranks():
    game = game_in_round_two()
    assert seats_seen(Viewer(), game) == set()
    assert seats_seen(Viewer(seat=2), game) == {2}


def test_a_showdown_shows_every_hand_that_reaches_it():
    game = game_in_round_two()
    play_round(game, 1, 1)
    assert seats_seen(Viewer(), game) == {1, 2}


def test_a_winner_whom_nobody_stayed_against_is_not_shown():
    game = game_in_round_two()
    play_round(game, 1, FOLD)
    assert seats_seen(Viewer(seat=2), game) == {2}


def test_other_hidden_cards_give_the_same_view():
    one, other = game_in_round_two(), game_in_round_two("3h 5d", "Kh Kd", "9s 9d")
    assert seen_by(Viewer(seat=2), one.record()) == seen_by(Viewer(seat=2), other.record())

"""The hand log's words, which the live page, the replay and the admin share."""

from games.engine import OmahaHiLoRules, Options
from games.formats.record import game_json
from games.formats.wording import wins_of
from tests.engine.test_options import ALL_STRADDLE, DOUBLE_BOARD, deal, play, steps_to_end

# Only the first board has a low, which P2 holds. P1 has the best high on both.
ONE_LOW = "KsKhQsQh Ah2d9c9d 3c4d8h KcJcTd Kd Js Qc 7h"


def actions_of(game):
    return [action for each in game_json(game.record())["rounds"] for action in each["actions"]]


def test_a_straddle_and_an_uncalled_bet():
    game = deal([100] * 3, ALL_STRADDLE)
    play(game, "raise 13", "fold", "fold")
    steps_to_end(game)
    assert [action["words"] for action in actions_of(game)] == [
        *("small blind $1", "big blind $2", "straddles $4"),
        *("raises to $13", "folds", "folds", "uncalled bet of $9 returned"),
    ]


def test_a_hand_is_named_only_from_the_flop_on():
    game = deal([100, 100], Options(), top="AhAd KhQd 2c7d9h")
    play(game, "call", "check")
    game.advance()
    play(game, "check", "check")
    assert [each.get("hand") for each in actions_of(game)] == [*[None] * 4, "high card", "one pair"]


def test_a_share_keeps_its_label_while_the_rest_of_its_pot_is_paid():
    game, seen = deal([4, 4], DOUBLE_BOARD, rules=OmahaHiLoRules(), top=ONE_LOW), []
    while not game.record().is_over:
        game.advance()
        record = game_json(game.record())
        if labels := [each["label"] for pot in record["pots"] for each in pot["winners"]]:
            seen.append(labels)
    final = ["pot, first board, high", "pot, first board, low", "pot, second board"]
    assert seen == [final[:1], final[:2], final]
    assert record["rounds"][0]["name"] == "bomb pot"


def test_a_winner_is_summed_up_by_the_hand_on_the_board_that_they_won():
    game = deal([100, 100], DOUBLE_BOARD, top="AhAd KhKd 2c7d9h Kc8s3d Js 4s 5c Qd")
    steps_to_end(game)
    assert {win.pots: win.hand for win in wins_of(game.record())} == {
        "first board": "one pair, aces",
        "second board": "three of a kind, kings",
    }


def summary_of(game):
    return {
        part["title"]: [(row["player"], row["hand"], row["words"]) for row in part["rows"]]
        for part in game_json(game.record())["summary"]
    }


def test_the_log_ends_with_the_pot_and_each_result():
    game = deal([100, 100], Options(), top="AhAd KhQd 2c7d9h")
    play(game, "call", "check")
    game.advance()
    assert summary_of(game) == {}
    play(game, "bet 5", "fold")
    steps_to_end(game)
    assert summary_of(game) == {
        "Pot": [("P2", "pot", "wins $4")],
        "Result": [("P2", "high card, king", "+$2"), ("P1", "one pair, aces", "\N{MINUS SIGN}$2")],
    }

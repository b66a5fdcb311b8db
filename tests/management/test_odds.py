import json

import pytest
from django.core.management import CommandError, call_command

from games.engine import ALL_CARDS, CardError, format_cards
from tests.support.refusals import assert_refused
from tests.support.site import Site


@pytest.fixture
def odds(capsys):
    def run(*arguments):
        call_command("odds", *arguments)
        return capsys.readouterr().out.splitlines()

    return run


def test_json_is_unrounded_in_either_notation_and_needs_no_database(tmp_path):
    result = Site(tmp_path).run("odds", "H1 D1", "KsKd", "--board", "C2 7d 9h 3s", "--json")
    assert json.loads(result.stdout) == {"equity": [42 / 44, 2 / 44]}
    assert list(tmp_path.iterdir()) == []


def test_before_the_flop_there_is_a_line_for_each_hand(odds):
    assert odds("AhKh", "AsKs") == ["Hand 1 (Ah Kh):  50.00%", "Hand 2 (As Ks):  50.00%"]


def test_the_cards_that_change_the_lead_are_listed_by_whom_they_help(odds):
    assert odds("AhAd", "KsKd", "Kc2d", "--board", "3c 4d 6h 7s") == [
        "Hand 1 (Ah Ad):  91.27%  one pair, aces",
        "Hand 2 (Ks Kd):   5.56%  one pair, kings",
        "Hand 3 (Kc 2d):   3.17%  high card, king",
        "Ahead now: hand 1",
        "4 river cards put hands 1, 2 and 3 (tied) ahead: 5c 5d 5h 5s",
        "1 river card puts hand 2 ahead: Kh",
    ]


def test_a_safe_lead_is_said_to_be_safe(odds):
    assert odds("AsKs", "2c2d", "--board", "QsJsTs")[-1] == "No turn card changes the lead"


def test_a_full_board_has_no_lead_to_change(odds):
    assert odds("AsKs", "2c2d", "--board", "QsJsTs 2h 2s") == [
        "Hand 1 (As Ks): 100.00%  royal flush",
        "Hand 2 (2c 2d):   0.00%  four of a kind, twos",
    ]


def test_one_board_in_thousands_is_not_rounded_away(odds):
    assert odds("AsAh", "2d6d", "--board", "AdAc") == [
        "Hand 1 (As Ah): >99.99%",
        "Hand 2 (2d 6d):  <0.01%",
    ]


def test_a_full_table_lines_up(odds):
    lines = odds(*(format_cards(ALL_CARDS[index : index + 2]) for index in range(0, 46, 2)))
    assert (len(lines), len(set(map(len, lines)))) == (23, 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["AhKd"], "2 to 23 hands, not 1"),
        (["AhKd", "H1 2c"], "ace of hearts .* twice"),
        (["Ah", "Kd", "Qs", "Qc"], "Put quotes around each hand"),
        (["AhKd", ""], "hand 2 has no cards"),
        (["AhKd", "QsQcQd"], "hand 2 .* two cards, not 3"),
        (["AhKd", "QsX9"], "unknown card 'QsX9'"),
        (["AhKdQc2s", "QsJc9d8d"], "hand 1 .* has 4 cards. For Omaha, add --rules omaha$"),
        (["AhKd", "QsQc", "--rules", "omaha5"], "must have five cards, not 2"),
        (["AhKd", "Qs2c", "--rules", "short_deck"], "without the two of clubs"),
    ],
)
def test_bad_cards_are_refused(odds, arguments, cause):
    with pytest.raises((CommandError, CardError), match=cause):
        odds(*arguments)


@pytest.mark.long
def test_the_refusal_is_one_line(tmp_path):
    result = Site(tmp_path).run("odds", "AhKd", "QsQc", "--board", "2c 3c 4c 5c 6c 7c")
    assert_refused(result, "a board has at most five cards, not 6")


def test_hi_lo_has_a_lead_for_each_half(odds):
    deal = ["KsKdQhJh", "As2s9c9d", "--rules", "omaha_hi_lo", "--board"]
    assert odds(*deal, "Kh7c5dQs") == [
        "Hand 1 (Ks Kd Qh Jh):  80.00%  three of a kind, kings; no low",
        "Hand 2 (As 2s 9c 9d):  20.00%  one pair, nines; no low",
        "Ahead now for high: hand 1",
        "No river card changes the lead for high",
        "Ahead now for low: nobody",
        "16 river cards put hand 2 ahead for low: 3c 3d 3h 3s 4c 4d 4h 4s 6c 6d 6h 6s 8c 8d 8h 8s",
    ]
    assert json.loads(*odds(*deal, "Kh7c5d3s", "--json")) == {
        "equity": [0.45, 0.55],
        "lows": [None, "7-5-3-2-A low"],
        "leaders": {"high": [0], "low": [1]},
    }

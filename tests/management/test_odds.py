import json

import pytest
from django.core.management import CommandError, call_command

from games.engine import ALL_CARDS, CardError, format_cards
from tests.support.commands import run_here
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


def test_the_refusal_is_one_line():
    result = run_here("odds", "AhKd", "QsQc", "--board", "2c 3c 4c 5c 6c 7c")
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


def test_a_range_may_stand_for_any_hand(odds):
    # The set wins unless the river is one of the two aces or the two kings that beat it.
    assert odds("7c7d", "kk+", "--board", "7h 2c 9d 3s") == [
        "Hand 1 (7c 7d):  95.45%  1 combo",
        "Hand 2 (KK+):     4.55%  12 combos",
        "Exact, over every deal that can happen.",
    ]
    assert json.loads(*odds("AhAd, AsAc", "KK", "--board", "2c 7d 9h 3s", "--json")) == {
        "equity": pytest.approx([42 / 44, 2 / 44], abs=1e-12),
        "exact": True,
        "error": [0, 0],
        "samples": 0,
        "combos": [2, 6],
    }


def test_an_estimate_states_its_error(odds):
    assert odds("AA", "random") == [
        "Hand 1 (AA):      85.21% ± 0.07%  6 combos",
        "Hand 2 (random):  14.79% ± 0.07%  1,326 combos",
        "Estimated from 1,000,000 random deals. Each ± is a 95% confidence interval.",
    ]


def test_short_deck_ranges_have_only_its_cards(odds):
    answer = json.loads(*odds("22+", "random", "--rules=short_deck", "--board=6h7h8hKs", "--json"))
    assert answer["combos"] == [5 * 6 + 4 * 3, 32 * 31 // 2]


def test_an_omaha_hand_may_face_random_ones_and_have_commas(odds):
    deal = ["random", "AhKh, QhJh", "random", "--board", "Th9h8h2c3d", "--rules", "omaha", "--json"]
    answer = json.loads(*odds(*deal))
    assert (answer["equity"], answer["exact"]) == ([0, 1, 0], False)


@pytest.mark.parametrize("hand", ["10♥\ufe0f, 10♠\ufe0f", "Th,Ts", "ThTs,", "H10 S10", "10h10s"])
def test_two_cards_are_never_read_as_a_range(odds, hand):
    assert odds(hand, "2c2d") == odds("ThTs", "2c2d")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["AA", "QQ+, AKx, 77"], "^hand 2, at character 6: 'AKx' is not a hand"),
        (["AhKh, QsQx", "AA"], "^hand 1, at character 7: 'QsQx' is not a hand"),
        (["AJs+,", "KQ", "77"], "hand 1 ends with a comma. Put quotes around each range"),
        (["AA", "KhKdKs"], r"hand 2 \(Kh Kd Ks\) must have two cards, not 3"),
        (["AA", "KhKd", "--board", "Kh2c3c"], "king of hearts .* twice"),
        (["AhAdKhKd", "QQ+", "--rules", "omaha"], "two-card hands, and Omaha deals 4"),
        (["random"] * 12 + ["--rules", "omaha"], "2 to 11 hands, not 12"),
        (["22+"] * 11, "2 to 10 hands, not 11"),
    ],
)
def test_bad_ranges_are_refused(odds, arguments, cause):
    with pytest.raises((CommandError, CardError), match=cause):
        odds(*arguments)

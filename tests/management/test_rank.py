import json

import pytest
from django.core.management import CommandError, call_command

from games.engine import CardError
from tests.support.commands import run_here
from tests.support.refusals import assert_refused
from tests.support.site import CASES


@pytest.mark.parametrize(
    "case", json.loads((CASES / "showdowns.json").read_text()), ids=lambda case: case["name"]
)
def test_showdowns(case, capsys):
    call_command("rank", *case["hands"], "--board", case["board"], "--json")
    answer = json.loads(capsys.readouterr().out)
    assert answer["winners"] == case["winners"]
    assert [hand["name"] for hand in answer["hands"]] == case["categories"]


def test_hands_are_named_in_words_and_need_no_board(capsys):
    call_command("rank", "S4 S9 C4 C8 H9", "AhKdQc3s2s")
    assert capsys.readouterr().out == (
        "Hand 1 (4s 9s 4c 8c 9h): rank 7, two pair, nines and fours (9s 9h 4s 4c 8c)\n"
        "Hand 2 (Ah Kd Qc 3s 2s): rank 9, high card, ace (Ah Kd Qc 3s 2s)\n"
        "Winner: hand 1\n"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["AhKd", "H1 2c", "--board", "3c 4c 9d"], "ace of hearts .* twice"),
        (["AhKd", "--board", "Kd 4c 9d"], "king of diamonds .* twice"),
        (["AhKd"], "five to seven cards, not 2"),
        (["Ah", "Kd", "--board", "3c 4c 9d"], "Put quotes around each hand"),
        (["Ah", "--board", "2c 3c 4c 5c 6c 7c"], "a board has at most five cards, not 6"),
        (["", "--board", "2c 3c 4c 5c 6c"], "hand 1 has no cards"),
        (["AhKdQc2s", "--board", "3c 4c 9d 8d"], "not 8. For Omaha, add --rules omaha$"),
        (["AhKd", "--board", "3c 4c 9d", "--rules", "omaha"], "must have four cards, not 2"),
        (["AhKd", "--board", "3c 7c 9d", "--rules", "short_deck"], "without the three of clubs"),
        (["AhKdQc2s", "--rules", "omaha"], "three to five cards, not 0"),
    ],
)
def test_bad_cards_are_refused(arguments, cause):
    with pytest.raises((CommandError, CardError), match=cause):
        call_command("rank", *arguments)


def test_the_refusal_is_one_line():
    assert_refused(run_here("rank", "Ah Kd Qc 3s X9"), "unknown card 'X9'")


@pytest.mark.parametrize(
    ("rules", "hands", "board", "names", "winners"),
    [
        ("omaha", ["QsJh7d7c", "3s5s6h8h"], "AsKs9s4s2d", ["one pair", "flush"], [1]),
        ("omaha5", ["AhQd3c2c4d"], "9c9d9h9sKs", ["three of a kind"], [0]),
        ("short_deck", ["AhJh", "9c9d"], "9h6h6d7hKs", ["flush", "full house"], [0]),
        ("short_deck", ["Ah7c", "KcKd"], "9h6h8dKsQs", ["straight", "three of a kind"], [0]),
    ],
)
def test_a_variant_ranks_by_its_own_rules(rules, hands, board, names, winners, capsys):
    call_command("rank", *hands, "--board", board, "--rules", rules, "--json")
    answer = json.loads(capsys.readouterr().out)
    assert ([hand["name"] for hand in answer["hands"]], answer["winners"]) == (names, winners)


def test_hi_lo_names_the_lows_and_the_winners_of_both_halves(capsys):
    deal = ["KsKdQhJh", "As2s9c9d", "Ad2dTcTd", "--board", "Kh7c5d3hQs", "--rules", "omaha_hi_lo"]
    call_command("rank", *deal)
    assert capsys.readouterr().out.splitlines() == [
        "Hand 1 (Ks Kd Qh Jh): rank 6, three of a kind, kings (Ks Kd Kh Qs 7c); no low",
        "Hand 2 (As 2s 9c 9d): rank 8, one pair, nines (9c 9d Kh Qs 7c); 7-5-3-2-A low",
        "Hand 3 (Ad 2d Tc Td): rank 8, one pair, tens (Tc Td Kh Qs 7c); 7-5-3-2-A low",
        "Winner for high: hand 1",
        "Winners for low, tied: hand 2, hand 3",
    ]
    call_command("rank", *deal, "--json")
    answer = json.loads(capsys.readouterr().out)
    assert (answer["winners"], answer["low_winners"]) == ([0], [1, 2])
    assert [hand["low"] for hand in answer["hands"]] == [None, *["7-5-3-2-A low"] * 2]


def test_four_cards_and_a_flop_are_ranked_as_seven_with_a_note_about_omaha(capsys):
    call_command("rank", "AhKhQhJh", "--board", "Th2c3d")
    printed = capsys.readouterr()
    assert "royal flush" in printed.out
    assert "For Omaha, add --rules omaha" in printed.err

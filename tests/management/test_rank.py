import json

import pytest
from django.core.management import CommandError, call_command

from games.engine import CardError
from tests.support.refusals import assert_refused
from tests.support.site import CASES, Site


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
    ],
)
def test_bad_cards_are_refused(arguments, cause):
    with pytest.raises((CommandError, CardError), match=cause):
        call_command("rank", *arguments)


def test_the_refusal_is_one_line(tmp_path):
    assert_refused(Site(tmp_path).run("rank", "Ah Kd Qc 3s X9"), "unknown card 'X9'")

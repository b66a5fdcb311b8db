"""The file is the authority on money, and a file of another format is named."""

import gzip
import io
import json
import zipfile
from contextlib import suppress
from math import inf

import pytest
from django.core.management import CommandError, call_command

from games.formats.exports import FORMATS
from tests.support.exports import exported
from tests.support.phh import CHECKED_DOWN, phh, replayed
from tests.support.site import CASES

IMPORTS = CASES / "imports"
# A pot of 40, and 15 that nobody calls.
UNCALLED = "p3 f, p1 cbr 20, p2 cc, d db 2h7s9d, p1 cbr 15, p2 f"
SHOWDOWN = "p3 f, p1 cbr 20, p2 cc, " + CHECKED_DOWN.format("p1 cc, p2 cc") + ", p1 sm -, p2 sm -"
ALL_IN = "p3 cbr 50, p1 cc, p2 cc, d db 2h7s9d, d db 3s, d db 4h"


@pytest.fixture
def checked(tmp_path):
    """The line that `import_hands --check --json` prints for one hand."""

    def check(content):
        path, printed = tmp_path / "hand.phh", io.StringIO()
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        with suppress(CommandError):
            call_command("import_hands", str(path), "--check", "--json", stdout=printed)
        (line,) = printed.getvalue().splitlines()
        return json.loads(line)

    return check


@pytest.mark.parametrize(
    ("name", "nets", "rake", "n_warnings"),
    [
        ("rake-in-finishing-stacks", [18, -20, 0], 2, 0),
        ("rake-in-winnings", [18, -20, 0], 2, 0),
        ("showdown-known-only-from-deal", [-6, 6, 0], 0, 2),
    ],
)
def test_the_cases(checked, name, nets, rake, n_warnings):
    line = checked((IMPORTS / f"{name}.phh").read_text())
    assert (line["players"], line["nets"], line["rake"]) == (["Ann", "Ben", "Cy"], nets, rake)
    assert len(line["warnings"]) == n_warnings


@pytest.mark.parametrize(
    ("actions", "fields", "nets", "rake"),
    [
        (UNCALLED, {"winnings": [0, 0, 0]}, [20, -20, 0], 0),
        (UNCALLED, {"winnings": [38.25, 0, 0]}, [18.25, -20, 0], 1.75),
        (UNCALLED, {"winnings": [53, 0, 0]}, [18, -20, 0], 2),
        (UNCALLED, {"winnings": [55, 0, 0]}, [20, -20, 0], 0),
        (UNCALLED, {"winnings": [39, 0, 0], "finishing_stacks": [118, 80, 100]}, [18, -20, 0], 2),
        (UNCALLED, {"finishing_stacks": [117.99999999, 80, inf]}, [18, -20, 0], 2),
        (UNCALLED, {"stacks": [inf] * 3, "winnings": [38, 0, 0]}, [18, -20, 0], 2),
        (UNCALLED, {"stacks": [inf, 90, 90], "finishing_stacks": [inf, 70, 90]}, [20, -20, 0], 0),
        (ALL_IN, {"stacks": [10, 50, 50], "winnings": [29, 78, 0]}, [19, 28, -50], 3),
        (
            "p3 cbr 50, p1 cc, p2 f, d db 2h7s9d, d db 3s, d db 4h",
            {"stacks": [49, 50, 50], "winnings": [97, 0, 1]},
            [48, -2, -49],
            3,
        ),
        (
            SHOWDOWN,
            {"dealt": ["AcKd", "AdKc", "????"], "winnings": [19.25, 19.25, 0]},
            [-0.75, -0.75, 0],
            1.5,
        ),
        (
            SHOWDOWN.replace("sm -", "sm ????"),
            {"dealt": ["????"] * 3, "winnings": [0, 38, 0]},
            [-20, 18, 0],
            2,
        ),
        ("p3 f, p1 cbr 20, p2 cc", {"winnings": [0, 38, 0]}, [-20, 18, 0], 2),
    ],
)
def test_what_is_missing_from_the_pot_is_rake(checked, actions, fields, nets, rake):
    line = checked(phh(actions, **fields))
    assert (line["nets"], line["rake"], line["warnings"]) == (nets, rake, [])


@pytest.mark.parametrize(
    ("fields", "nets", "rake", "warning"),
    [
        ({"winnings": [0, 38, 0]}, [-20, 18, 0], 2, "p1 collects 0, not 40; p2 collects 38, not 0"),
        ({"winnings": [20, 20, 0]}, [0, 0, 0], 0, "p2 collects 20, not 0"),
        ({"winnings": [41, 0, 0]}, [21, -20, 0], 0, "pays out 41 of a pot of 40"),
        ({"winnings": [4, 0, 0]}, [-16, -20, 0], 36, "pays out 4 of a pot of 40"),
        ({"finishing_stacks": [115, 80, 105]}, [15, -20, 5], 0, "p3 collects 5, not 0"),
        ({"finishing_stacks": [125, 80, 95]}, [25, -20, -5], 0, "p3 collects -5, not 0"),
        ({"winnings": [18, -20, 0]}, [20, -20, 0], 0, "winnings must be from 0"),
    ],
)
def test_a_result_that_the_engine_cannot_explain_gets_a_warning(
    checked, fields, nets, rake, warning
):
    line = checked(phh(SHOWDOWN, **fields))
    assert (line["nets"], line["rake"]) == (nets, rake)
    assert warning in "".join(line["warnings"])


def test_the_stacks_of_an_unfinished_hand_are_no_rake(checked):
    line = checked(phh("p3 f, p1 cbr 20, p2 cc", finishing_stacks=[80, 80, 100]))
    assert (line["nets"], line["rake"]) == ([None, None, 0], 0)


@pytest.mark.parametrize(
    ("fields", "currency"),
    [
        ({}, None),
        ({"currency": "eur"}, "EUR"),
        ({"currency_symbol": "£"}, "GBP"),
        ({"currency": "CAD", "currency_symbol": "$"}, "CAD"),
        ({"currency": "USD", "event": "A cash game"}, "USD"),
        ({"event": "Main Event"}, "chips"),
        ({"level": 3}, "chips"),
    ],
)
def test_the_currency_is_the_files(checked, fields, currency):
    hand = phh(UNCALLED, **fields)
    assert checked(hand)["currency"] == currency
    assert checked(exported("phh", replayed(hand).record))["currency"] == currency


def zipped(name):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as file:
        file.writestr(name, phh(UNCALLED))
    return archive.getvalue()


def our(format_name):
    text = exported(format_name, *[replayed(phh(UNCALLED)).record] * 3)
    return text.encode(FORMATS[format_name].download_encoding)


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("a GGPoker hand history", (IMPORTS / "gg-text.txt").read_bytes()),
        ("a Poker Now ledger", b"player_nickname,player_id,session_start_at,buy_in,net\n"),
        ("an Open Hand History file", (IMPORTS / "open-hand-history.ohh").read_bytes()),
        ("Pokersite's JSON export", our("json")),
        ("Pokersite's CSV export", our("csv")),
        ("a Pokersite transcript", our("transcript")),
        ("an office document", zipped("[Content_Types].xml")),
        ("an archive", gzip.compress(b"variant = 'NT'")),
        ("a PDF document", b"%PDF-1.7\n" + b"0.5 " * 3000),
        ("a picture", b"\x89PNG\r\n\x1a\n\0\0"),
        ("a web page", b"<!DOCTYPE html>\n<title>hands.phhs</title>"),
        ("a JSON file", b'[\n  {\n    "hands": []\n  }\n]'),
        ("format is not known", b"Dear Ann. " * 3000),
        ("format is not known", bytes(range(256))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_format_is_named(checked, kind, content):
    line = checked(content)
    assert f"{kind}, and only PHH files, PokerStars text and Poker Now logs can be" in line["error"]
    assert (line["players"], line["nets"], line["rake"]) == (None, None, None)


def test_phh_that_quotes_another_format_is_still_phh(checked):
    quoted = '_source = """\nPokerStars Hand #1: Hold\'em No Limit\n"""\n'
    assert checked(quoted + phh(UNCALLED))["nets"] == [20, -20, 0]


@pytest.mark.parametrize(
    ("format_name", "cause"),
    [("json", "this game has blinds"), ("phh", "this is a PHH file"), ("csv", "CSV export")],
)
def test_an_export_that_is_no_script_is_named(tmp_path, format_name, cause):
    (tmp_path / "script").write_bytes(our(format_name))
    with pytest.raises(CommandError, match=cause):
        call_command("play", "--script", str(tmp_path / "script"), "--no-save")

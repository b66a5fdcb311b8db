"""Reading PokerStars' text, and zips of any format."""

import re
import zipfile
from collections import Counter
from datetime import UTC, datetime

import pytest

from games.formats.exported import hand_id
from games.formats.exports import FORMATS
from games.formats.reading import files
from games.formats.reading.identity import play_of
from tests.support.exports import exported, renamed
from tests.support.home_games import played_home_games
from tests.support.phh import phh, refusal, replayed, replays
from tests.support.rooms import WALK, kinds, log, logged, nets, stars, zipped
from tests.support.site import CASES

IMPORTS = CASES / "imports"
BLINDS = "Ann: posts small blind $1; Ben: posts big blind $2"
FOLDED = (
    f"{BLINDS}; Cy: folds; Ann: folds; Uncalled bet ($1) returned to Ben; Ben collected $2 from pot"
)
BOARD = "*** FLOP *** [2h 7s 9d]; *** TURN *** [2h 7s 9d] [3s]; *** RIVER *** [2h 7s 9d 3s] [Jh]"
ALL_IN = f"{BLINDS}; Cy: folds; Ann: raises $98 to $100 and is all-in; Ben: calls $98; {BOARD}"
SHOWN = "Ann: shows [Ac Ad] (a pair of Aces); Ben: shows [Kc Kd] (a pair of Kings)"


@pytest.mark.parametrize("name", ["pokerstars-text.txt", "pokerstars-cp1252.txt"])
def test_euros_in_either_encoding(name):
    hand = replayed((IMPORTS / name).read_bytes())
    assert (nets(hand), hand.record.chip.currency, hand.warnings) == ([-0.05, 0.05], "EUR", [])
    assert hand.played_at == datetime(2026, 1, 2, 15, tzinfo=UTC)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Zoë", "cp1252"),
        ("Zoë", "utf-8"),
        ("李雷🂡", "utf-8"),
        ("Пётр", "utf-16"),
        ("ÅÄÖ»«", "utf-8"),
    ],
)
def test_a_name_is_kept_in_any_encoding(name, encoding):
    hand = replayed(stars(FOLDED).replace("Cy", name).replace("\n", "\r\n").encode(encoding))
    assert hand.record.players[2].name == name


def test_our_own_export_imports_back_to_the_same_play_and_pots():
    seen = Counter()
    for record in played_home_games(200, seed=2):
        if not FORMATS["pokerstars"].obstacle(record):
            back = replayed(exported("pokerstars", record))
            assert (back.warnings, play_of(back.record)) == ([], play_of(record))
            assert nets(back) == [record.chip.dollars(each.net) for each in record.players]
            assert back.record.boards == record.boards
            assert [pot.seats for pot in back.record.pots] == [pot.seats for pot in record.pots]
            seen.update(twice=record.was_run_twice, bomb=back.record.setup.is_bomb_pot)
    assert min(seen.values()) > 5


def test_names_that_our_export_escapes_come_back():
    names = ["Bob: folds", "Seat 1 (x)", "100%25"]
    text = exported("pokerstars", renamed(replayed(phh("p3 f, p1 f")).record, *names))
    back = replayed(re.sub(r"Hand #\d+", f"Hand #{hand_id('table', 1)}", text))
    assert [each.name for each in back.record.players] == names


def test_late_blinds_are_dead_or_live_and_idle_seats_are_not_dealt_in():
    play = (
        f"{BLINDS}; Cy: posts small & big blinds $3; Di: sits out; *** HOLE CARDS ***; "
        'Cy: raises $4 to $6; Di said, "Ann: calls $5"; Ann has timed out; Ann: folds; Ben: folds; '
        "Uncalled bet ($4) returned to Cy; Cy collected $6 from pot"
    )
    hand = replayed(stars(play, stacks=[100] * 4))
    assert (nets(hand), hand.warnings) == ([-1, -2, 3], [])
    assert kinds(hand).startswith("small_blind 1, big_blind 2, post 2, dead_blind 1, raise 6")


def test_rake_falls_on_both_runs_and_a_cap_ends_the_betting():
    second = BOARD.replace("*** F", "*** SECOND F").replace("*** T", "*** SECOND T")
    second = second.replace("*** R", "*** SECOND R").replace("2h 7s 9d", "2c 7d 8d")
    play = ALL_IN.replace("is all-in", "has reached the cap")
    play += f"; {second.replace('3s', '4s').replace('Jh', 'Jc')}; {SHOWN}"
    play += "; Ann collected $98.50 from pot" * 2
    hand = replayed(stars(play, stacks=[500] * 3, summary="Total pot $200 | Rake $3"))
    assert (nets(hand), hand.warnings, hand.record.rake) == ([97, -100, 0], [], 300)
    assert [(each.amount, each.board) for each in hand.record.pots[0].shares] == [
        (9850, 0),
        (9850, 1),
    ]


def test_own_and_mucked_cards_are_known_but_not_shown():
    play = f"Dealt to Cy [7c 2d]; {ALL_IN}; Ann: shows [Ac Ad]; Ann collected $200 from pot"
    hand = replayed(stars(play, summary="Seat 4: Ben (big blind) mucked [Kc Kd]"))
    seen = [(bool(each.hand), each.has_shown) for each in hand.record.players]
    assert seen == [(True, True), (True, False), (True, False)]


def test_a_cash_out_keeps_the_files_nets_with_a_warning():
    cashed = "Ann collected $200 from pot; Ben cashed out the hand for $35 | Cash Out Fee $1"
    hand = replayed(stars(f"{ALL_IN}; {SHOWN}; {cashed}"))
    assert (nets(hand), hand.warnings) == ([100, -65, 0], ["Ben cashed out, and the room paid"])


ANTES = "Ann: posts the ante $1; Ben: posts the ante $1; Cy: posts the ante $1"
KINDS = {
    "an old file has no line for an uncalled bet": (
        f"{BLINDS}; Cy: raises $4 to $6; Ann: folds; Ben: calls $4; *** FLOP *** [2h 7s 9d]; "
        "Ben: bets $9; Cy: folds; Ben collected $12 from pot",
        {"summary": "Total pot $13 | Rake $1"},
        [-1, 6, -6],
    ),
    "nor for one over an all-in": (
        f"{BLINDS}; Cy: folds; Ann: raises $78 to $80; Ben: calls $38 and is all-in; "
        f"{BOARD}; Ann: shows [Kc Kd]; Ben: shows [Ac Ad]; Ben collected $80 from pot",
        {"stacks": (100, 40, 100), "summary": "Total pot $80 | Rake $0"},
        [-40, 40, 0],
    ),
    "a converter counts the uncalled bet as won": (
        f"{BLINDS}; Cy: folds; Ann: folds; Ben collected $3 from pot",
        {"summary": "Total pot $3 | Rake $0.00"},
        [-1, 1, 0],
    ),
    "a blind who is all-in and sitting out folds": (
        "Ann: posts small blind $1; Ben: posts big blind $1.50 and is all-in; Cy: calls $2; "
        f"Ann: calls $1; Ben: folds; {BOARD.replace(']; ', ']; Ann: checks; Cy: checks; ')}; "
        "Ann: checks; Cy: checks; Ann: shows [Ac Ad]; Cy: mucks hand; "
        "Ann collected $1 from side pot; Ann collected $4.50 from main pot",
        {"stacks": (100, 1.5, 100)},
        [3.5, -1.5, -2],
    ),
    "a small blind folds to a shorter big blind": (
        "Ann: posts small blind $1; Ben: posts big blind $0.50 and is all-in; Cy: folds; "
        "Ann: folds; Uncalled bet ($0.50) returned to Ann; Ben collected $1 from pot",
        {"stacks": (100, 0.5, 100)},
        [-0.5, 0.5, 0],
    ),
    "the big blind cannot cover the ante": (
        "Ann: posts the ante $1; Ben: posts the ante $0.50 and is all-in; Cy: posts the ante $1; "
        "Ann: posts small blind $1; Cy: calls $2; Ann: folds; Uncalled bet ($1) returned to Cy; "
        f"{BOARD}; Cy: shows [Kc Kd]; Cy collected $3 from side pot; Ben: shows [Ac Ad]; "
        "Ben collected $1.50 from main pot",
        {"stacks": (100, 0.5, 100)},
        [-2, 1, 1],
    ),
    "a button blind, before the antes": (
        f"Cy: posts button blind $1; {ANTES}; Ann: folds; Ben: folds; "
        "Uncalled bet ($1) returned to Cy; Cy collected $3 from pot",
        {"game": "6+ Hold'em No Limit (Button Blind $1 - Ante $1  USD)"},
        [-1, -1, 2],
    ),
    "a straddle": (
        f"{BLINDS}; Cy: posts straddle $4; Ann: folds; Ben: folds; "
        "Uncalled bet ($2) returned to Cy; Cy collected $5 from pot",
        {},
        [-1, -2, 3],
    ),
    "one player has reached the cap, and the other is all-in": (
        f"{BLINDS}; Cy: folds; Ann: raises $38 to $40 and has reached the $40 cap; "
        f"Ben: calls $38 and is all-in; {BOARD}; {SHOWN}; Ann collected $80 from pot",
        {"game": "Hold'em No Limit ($1/$2 - $40 Cap -  USD)", "stacks": (100, 40, 100)},
        [40, -40, 0],
    ),
    "a knockout": (
        f"{ALL_IN}; {SHOWN}; Ann collected $200 from pot; Ann wins $5 for eliminating Ben and "
        "their own bounty increases by $5 to $15; Ben finished the tournament in 3rd place",
        {"game": "Zoom Tournament #5, Freeroll  Hold'em No Limit - Level I (1/2)"},
        [100, -100, 0],
    ),
}


@pytest.mark.parametrize(("play", "more", "expected"), KINDS.values(), ids=KINDS)
def test_each_kind_of_hand_has_the_right_nets_and_no_warning(play, more, expected):
    hand = replayed(stars(play, **more))
    assert (nets(hand), hand.warnings) == (expected, [])


def test_an_archive_is_indented_rupees_have_a_space_and_a_converter_names_no_time_zone():
    text = re.sub(" - 2026.*", " - 2026/01/02 15:00:00", stars(FOLDED)).replace("$", "Rs. ")
    hand = replayed("*********** # 1 **************\n " + text.replace("\n", "\n "))
    assert (nets(hand), hand.played_at) == ([-1, 1, 0], datetime(2026, 1, 2, 20, tzinfo=UTC))


def test_money_that_the_summary_does_not_explain_is_warned_about():
    hand = replayed(
        stars(f"{ALL_IN}; {SHOWN}; Ann collected $190 from pot", summary="Total pot $200 | Rake $3")
    )
    assert hand.warnings == ["10 of the pot is paid to nobody, and counts as rake"]


@pytest.mark.parametrize(
    ("game", "title", "currency"),
    [
        ("Tournament #5, $1+$0.10 USD Hold'em No Limit - Level II (1/2)", "Hold'em", "chips"),
        ("{Club #9} 5 Card Omaha Pot Limit (1/2)", "Pot-Limit Five-Card Omaha", ""),
        ("HORSE (Omaha Hi/Lo Limit, £2/£4 GBP)", "Fixed-Limit Omaha Hi-Lo", "GBP"),
        ("Hold'em No Limit ($1/$2)", "Hold'em", "USD"),
    ],
)
def test_the_heading_gives_the_game_and_the_currency(game, title, currency):
    rules = replayed(stars(FOLDED, game=game)).record.rules
    assert (rules.title, rules.chip.currency, rules.stakes.big_blind) == (title, currency, 2)


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (stars(FOLDED, game="Razz Limit ($1/$2 USD)"), "the game is 'Razz Limit'"),
        (stars(FOLDED, game="6 Card Omaha Pot Limit ($1/$2 USD)"), "'6 Card Omaha'"),
        (stars(FOLDED)[:-40], "cut short"),
        (stars(f"{BLINDS}; Hand cancelled"), "cancelled"),
        (stars(FOLDED.replace("Cy: folds", "Eve: folds")), "'Eve' has no seat"),
        (stars(FOLDED.replace("Cy: folds", "Cy: calls $9")), "a line is missing"),
        (stars(FOLDED + "; chat" * 30_000), "at most 100,000 characters"),
        ((IMPORTS / "gg-text.txt").read_text(), "a GGPoker hand history is joined"),
    ],
    ids=range(8),
)
def test_a_bad_hand_is_named_and_stops_no_other(bad, cause):
    first, refused, last = replays(stars(FOLDED) + bad + "\ufeff" + stars(FOLDED, number=8))
    assert (nets(first), nets(last), last.source) == ([-1, 1, 0], [-1, 1, 0], "file[#8]")
    assert cause in refused.error


def test_a_zip_has_any_format_and_its_other_files_are_passed_over():
    content = {"a/night": log(logged(WALK)), "b.txt": stars(FOLDED), "c.phh": phh("p3 f, p1 f")}
    content |= {"notes.txt": "Good game", "__MACOSX/._c.phh": "\0", "d.zip": zipped(content)}
    *hands, inner = replays(zipped(content))
    assert [each.source for each in hands] == ["file/a/night[#1]", "file/b.txt[#7]", "file/c.phh"]
    assert [nets(each) for each in hands] == [[-1, 1, 0]] * 3
    assert inner.error.endswith("Unpack the zip that holds it")


def test_a_zip_that_is_too_much_or_broken_is_refused(monkeypatch):
    whole = zipped({"a.txt": stars(FOLDED)})
    assert "at most 100 times its size" in refusal(zipped({"a.phh": "\n" * 5_000_000}))
    assert "unusual compression" in refusal(zipped({"a.txt": stars(FOLDED)}, zipfile.ZIP_BZIP2))
    assert "damaged or cut short" in refusal(whole[:-30])
    assert "is damaged" in refusal(whole[:60] + b"\xff" * 8 + whole[68:])
    assert "has no hand history" in refusal(zipped({"notes.txt": "Good game"}))
    monkeypatch.setattr(files, "MAX_FILE_MEGABYTES", 1)
    assert "5,000 files and 1 MB" in refusal(zipped({"a.phh": "\n" * 2**21}))

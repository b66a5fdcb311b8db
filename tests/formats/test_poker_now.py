"""Poker Now logs: each kind of hand, and what spreadsheets, cuts and joins do to a log."""

import csv
import io
import re
from datetime import timedelta
from random import Random

import pytest

from games.formats.reading.files import replay_source
from tests.support.home_games import played_home_games
from tests.support.phh import refusal, replayed, replays
from tests.support.poker_now_writer import entries_of, is_dealt_at_poker_now
from tests.support.rooms import BLINDS, BOARD, EVENING, WALK, kinds, log, logged, nets
from tests.support.site import CASES

CASH = (CASES / "imports" / "poker-now-cash.csv").read_text()
CASH_NETS = [[-0.25, -0.5, 0.38, 0.37], [-1, 1, 1, -1]]
SHOWN = "Ann shows a Ac, Ad.; Ben shows a Kc, Kd."
BOMB = "Ann posts a bet of 5 (bomb pot bet); Ben calls 5 (bomb pot bet)"


def test_a_second_run_and_a_double_board_are_paid_board_by_board():
    run, bomb = hands = replays(CASH)
    assert [(nets(each), each.warnings) for each in hands] == [(each, []) for each in CASH_NETS]
    assert (run.record.was_run_twice, bomb.record.setup.is_bomb_pot) == (True, True)
    assert [(each.seat, each.amount, each.board) for each in bomb.record.pots[0].shares] == [
        (4, 600, 0),
        (2, 600, 1),
    ]
    assert bomb.record.rules.stakes.big_blind == 50
    assert [replay_source(each.text).record for each in hands] == [run.record, bomb.record]


KINDS = {
    "a small raise over a straddle": (
        f"{BLINDS}; Cy posts a straddle of 4; Ann raises to 6; Ben folds; Cy folds; "
        "Uncalled bet of 2 returned to Ann; Ann collected 10 from pot",
        (100, 100, 100),
        [6, -2, -4],
        "small_blind 1, big_blind 2, straddle 4, raise 6, fold, fold, uncalled 2",
    ),
    "a second straddle takes in the small blind": (
        f"{BLINDS}; Cy posts a straddle of 4; Ann posts a straddle of 8; Ben folds; Cy folds; "
        "Uncalled bet of 4 returned to Ann; Ann collected 10 from pot",
        (100, 100, 100),
        [6, -2, -4],
        "big_blind 2, straddle 4, straddle 8, fold, fold, uncalled 4",
    ),
    "missed blinds": (
        f"{BLINDS}; Cy posts a missing small blind of 1; Cy posts a missed big blind of 2; "
        "Cy raises to 10; Ann folds; Ben folds; Uncalled bet of 8 returned to Cy; "
        "Cy collected 6 from pot",
        (100, 100, 100),
        [-1, -2, 3],
        "small_blind 1, big_blind 2, dead_blind 1, post 2, raise 10, fold, fold, uncalled 8",
    ),
    "the big blind missed one too": (
        WALK.replace("; Cy folds", "; Ben posts a missed big blind of 2; Cy folds"),
        (100, 100, 100),
        [-1, 1, 0],
        "small_blind 1, big_blind 2, fold, fold, uncalled 1",
    ),
    "a short big blind is called for what it posted": (
        "The game's big blind was changed from 2 to 20.; Ann posts a small blind of 10; "
        "Ben posts a big blind of 15 and go all in; Cy folds; Ann calls 15; "
        f"{SHOWN}; {BOARD}; Ann collected 30 from pot",
        (100, 15, 100),
        [15, -15, 0],
        "small_blind 10, big_blind 15, fold, call 5, show, show",
    ),
    "a short big blind is called in full": (
        "Ann posts a small blind of 10; Ben posts a big blind of 15 and go all in; Cy folds; "
        f"Ann calls 20; Uncalled bet of 5 returned to Ann; {SHOWN}; {BOARD}; "
        "Ann collected 30 from pot",
        (100, 15, 100),
        [15, -15, 0],
        "small_blind 10, big_blind 15, fold, call 10, uncalled 5, show, show",
    ),
    "an ante is all that is left": (
        "Ann posts an ante of 1 and go all in; Ben posts an ante of 3; Cy posts an ante of 3; "
        f"Ben posts a big blind of 2; Cy folds; Uncalled bet of 2 returned to Ben; {SHOWN}; "
        f"{BOARD}; Ann collected 3 from pot; Ben collected 4 from pot",
        (1, 100, 100),
        [2, 1, -3],
        "big_blind 2, ante 1, ante 3, ante 3, fold, uncalled 2, show, show",
    ),
    "a short stack in a bomb pot": (
        "Ben posts a bet of 5 (bomb pot bet); Cy calls 5 (bomb pot bet); "
        "Ann calls 2 and go all in (bomb pot bet); Flop:  [2h, 7s, 9d]; Ben bets 4; Cy folds; "
        f"Uncalled bet of 4 returned to Ben; {SHOWN}; {BOARD.partition('; ')[2]}; "
        "Ann collected 6 from pot; Ben collected 6 from pot",
        (2, 100, 100),
        [4, 1, -5],
        "ante 2, ante 5, ante 5",
    ),
    "a bomb pot, and a missed small blind": (
        f"Cy posts a missing small blind of 1; {BOMB}; Cy calls 5 (bomb pot bet); "
        "Flop:  [2h, 7s, 9d]; Flop (second board):  [Kh, 8s, 3d]; Ann bets 4; Ben folds; "
        "Cy folds; Uncalled bet of 4 returned to Ann; Ann collected 16 from pot",
        (100, 100, 100),
        [11, -5, -6],
        "dead_blind 1, ante 5, ante 5, ante 5",
    ),
    "a walk with no small blind leaves nothing to collect": (
        "Dead Small Blind; Ben posts a big blind of 2; Cy folds; Ann folds; "
        "Uncalled bet of 2 returned to Ben",
        (100, 100, 100),
        [0, 0, 0],
        "big_blind 2, fold, fold, uncalled 2",
    ),
    "a fold out of turn, and a bounty": (
        f"{BLINDS}; Ann folds; Cy raises to 6; Ben folds; Uncalled bet of 4 returned to Cy; "
        "Cy collected 5 from pot; Ann paid 5 for the 7-2 bounty to Cy; "
        "Cy collected 5 from the 7-2 bounty",
        (100, 100, 100),
        [-1, -2, 3],
        "small_blind 1, big_blind 2, fold, raise 6, fold, uncalled 4",
    ),
    "only the river is run twice, and one player wins both": (
        f"{BLINDS}; Cy folds; Ann calls 2; Ben checks; Flop:  [2h, 7s, 9d]; Ann checks; "
        "Ben checks; Turn: 2h, 7s, 9d [3s]; Ann bets 98 and go all in; Ben calls 98; "
        f"{SHOWN}; River: 2h, 7s, 9d, 3s [Jh]; River (second run): 2h, 7s, 9d, 3s [4c]; "
        "Ann collected 100 from pot; Ann collected 100 from pot with Pair on the second run",
        (100, 100, 100),
        [100, -100, 0],
        "small_blind 1, big_blind 2, fold, call 1, check",
    ),
}


@pytest.mark.parametrize(("play", "stacks", "expected", "pre_flop"), KINDS.values(), ids=KINDS)
def test_each_kind_of_hand_has_the_files_nets_and_no_warning(play, stacks, expected, pre_flop):
    hand = replayed(log(logged(play, stacks)))
    assert (nets(hand), hand.warnings, kinds(hand)) == (expected, [], pre_flop)


def test_another_winner_than_the_engines_is_kept_with_a_warning():
    play = f"{BLINDS}; Cy folds; Ann raises to 100; Ben calls 100; {SHOWN}; {BOARD}"
    hand = replayed(log(logged(f"{play}; Ben collected 200 from pot")))
    assert nets(hand) == [-100, 100, 0]
    assert "Ben collects 200, not 0" in hand.warnings[0]


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("(id: abc123)  No Limit Texas Hold'em", "Hold'em"),
        ("(id: abc123)  Pot Limit Omaha 5 Hi", "Pot-Limit Five-Card Omaha"),
        ("(Pot Limit Omaha Hi/Lo (8 or Better))", "Pot-Limit Omaha Hi-Lo"),
        ("", "Hold'em"),
    ],
)
def test_each_way_to_name_a_game(written, title):
    hand = replayed(log(logged(WALK, game=written, button="(dead button)")))
    assert (hand.record.rules.title, hand.record.setup.positions.button) == (title, 1)


def test_a_name_may_look_like_anything_and_be_shared():
    text = log(logged(WALK)).replace("Ann @", "Ben @").replace("Cy @", 'a @ b"" folds | #1 @')
    hand = replayed(text)
    assert [each.name for each in hand.record.players] == ["Ben", "(p4) Ben", 'a @ b" folds | #1']
    assert list(hand.source_ids.values()) == [f"poker_now:id-{n}" for n in ("Ann", "Ben", "Cy")]


def test_a_player_who_signs_in_later_has_one_id():
    signs_in = 'The player "A @ new" changed the ID from OLD to new because authenticated login.'
    assert (
        replayed(log(logged(WALK, after=signs_in)).replace("OLD", "id-Ann")).source_ids[2]
        == "poker_now:new"
    )


def test_own_cards_go_to_whoever_shows_them_once_and_one_card_shows_no_hand():
    first = logged(f"Your hand is 7c, 2d; {WALK}", after="Cy shows a 7c.")
    second = logged(
        f"Your hand is Qc, Qd; {WALK}", number=2, after="Ben shows a 5c.; Ben shows a 4c."
    )
    hands = [
        [(each.name, each.has_shown) for each in replay.record.players if each.hand]
        for replay in replays(log(first, second))
    ]
    assert hands == [[("Cy", False)], [("Ben", True), ("Cy", False)]]
    unproven = replayed(log(logged(f"Your hand is 7c, 2d; {WALK}")))
    assert not any(each.hand for each in unproven.record.players)


def test_blinds_that_keep_rising_are_a_tournaments():
    def currencies(sizes):
        hands = (logged(WALK.replace("blind of 2", f"blind of {size}")) for size in sizes)
        return {each.record.chip.currency for each in replays(log(*hands))}

    assert (currencies([2, 4, 6, 8, 10]), currencies([2, 4, 2, 4, 6])) == ({"chips"}, {""})


def resaved(change=list, *, order=list, **dialect):
    header, *rows = csv.reader(io.StringIO(CASH))
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *order([change(row) for row in rows])])
    return text.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CASH.encode("utf-8-sig"),
        resaved(delimiter="\t").encode("utf-16"),
        resaved(lambda row: [*row[:2], f"{int(row[2]):.5E}"]),
        resaved(lambda row: [*row[:2], f"{int(row[2]):.5E}".replace(".", ",")], delimiter=";"),
        resaved(lambda row: [*row[:2], "176735000000000"], order=reversed),
        resaved(lambda row: [row[0], "02/01/2026 10:00", row[2]]),
        resaved(order=lambda rows: Random(1).sample(rows, len(rows))),
        CASH + CASH.partition("\n")[2],
        CASH.partition("\n")[2],
    ],
    ids=range(9),
)
def test_however_a_log_is_saved_it_has_the_same_hands(content):
    def results(text):
        return [(each.record, each.identity, each.played_at) for each in replays(text)]

    assert results(content) == results(CASH)


def test_what_a_spreadsheet_has_destroyed_is_named():
    no_suits = CASH.encode("cp1252", "replace")
    assert ["has lost the suits" in each.error for each in replays(no_suits)] == [True, True]
    no_times = resaved(lambda row: [row[0], "02/01/2026", "1.76735E+14"])
    assert all("its time was rewritten" in each.error for each in replays(no_times))


def test_a_log_that_is_cut_anywhere_has_no_wrong_hand():
    content = CASH.encode()
    for cut in range(300, len(content) - 300, 97):
        for part in (content[:cut], content[cut:]):
            for hand in replays(part):
                assert nets(hand) in CASH_NETS if hand.record else hand.error
    causes = [hand.error for hand in replays("".join(CASH.splitlines(True)[4:-4]))]
    assert causes == [f"the log is cut short: this hand has no {end}" for end in ("start", "end")]


@pytest.mark.parametrize("join", [str, str.rstrip, lambda text: text + "\ufeff", None])
def test_joined_logs_are_two_nights(join):
    later = log(logged(WALK), at=EVENING + timedelta(days=7))
    hands = replays(join(CASH) + later if join else CASH + later.partition("\n")[2])
    assert [each.night.name for each in hands] == [f"Poker Now, {n} Jan 2026" for n in (2, 2, 9)]


def test_a_lost_line_never_changes_a_net_in_silence():
    lines = CASH.splitlines(True)
    for place in range(1, len(lines)):
        for hand in replays("".join(lines[:place] + lines[place + 1 :])):
            assert hand.error or hand.warnings or nets(hand) in CASH_NETS, lines[place]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Cy folds", "Cy calls with 2", "before July 2020"),
        ("Cy folds", "Cy raises to 101", "Cy puts in more than their stack"),
        ("Cy folds", "Cy calls 0.125", "not an amount in whole cents"),
        ("Cy folds", "Di folds", "not among the hand's stacks"),
        ("; Ben collected 2 from pot", "", "nobody collects the pot"),
    ],
)
def test_a_bad_hand_is_refused_with_its_cause_and_the_next_is_read(old, new, cause):
    bad, good = replays(log(logged(WALK.replace(old, new)), logged(WALK, number=2)))
    assert (cause in bad.error, bad.source, nets(good)) == (True, "file[#1]", [-1, 1, 0])


def test_a_game_that_is_not_dealt_here_is_named():
    assert re.search("Omaha 6 Hi", refusal(log(logged(WALK, game="Pot Limit Omaha 6 Hi"))))


def test_random_home_games_come_back_with_the_same_pots():
    records = list(filter(is_dealt_at_poker_now, played_home_games(300, seed=3)))
    for record, back in zip(records, replays(log(*map(entries_of, records))), strict=True):
        assert (back.error, back.warnings) == (None, [])
        assert nets(back) == [record.chip.dollars(each.net) for each in record.players]
        assert back.record.boards == record.boards
        assert [({*pot.seats}, len(pot.shares)) for pot in back.record.pots] == [
            ({*pot.seats}, len(pot.shares)) for pot in record.pots
        ]
    assert (
        len({(each.setup.is_bomb_pot, each.setup.boards, len(each.boards)) for each in records})
        == 5
    )

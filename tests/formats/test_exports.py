import csv
import io
import json
import tomllib
from collections import Counter

import pytest

from games.engine import (
    Deck,
    HandRecord,
    HoldemGame,
    HoldemRules,
    Player,
    Positions,
    Setup,
    Stakes,
    evaluate,
    parse_cards,
)
from games.engine.betting.button import Seating
from games.formats.exports import FORMATS
from games.formats.pokerstars.names import hand_name, safe_name
from tests.support import holdem
from tests.support.exports import (
    AGREED,
    assert_imports_back,
    check_exports_of,
    exported,
    phh_in_pokerkit,
    pokerstars_in_pokerkit,
    renamed,
    stacks,
    story,
)
from tests.support.holdem import ALL_IN, CALL, FOLD
from tests.support.phh import CHECKED_DOWN, phh, replayed
from tests.support.site import CASES

ODD_NAMES = [
    *("Bob: folds", "x (100 in chips)", "Dealt to Bob", "Seat 9", "*** FLOP *** [Ah Kh Qh]"),
    *("a\n\n\nPokerStars Hand #5:", "a\n[2]\nvariant = 'NT'", "a\r\nb\u2028c\x1b[2J\x85\x7f"),
    *('"\'\'\'"""\\', "=1+1", "x;=1+1", "Zoë 🂡 \ufffd", "Ann collected", "#3 is the button"),
]
INF = float("inf")
IMPORTED = {
    "cents": phh(
        "p3 cbr 0.75, p1 f, p2 f", (9.5, 10, 20), blinds_or_straddles=[0.1, 0.25, 0], min_bet=0.25
    ),
    "straddle": phh(
        "p4 cc, p1 f, p2 f, p3 cbr 20, p4 f", [100] * 4, blinds_or_straddles=[1, 2, 4, 0]
    ),
    "an unknown stack": phh("p3 cbr 6, p1 f, p2 f", (INF, 100, INF)),
    "unknown cards": phh(
        "p3 cbr 100, p1 cc, p2 f, p1 sm AcAd, d db 2h7s9d, d db 3s, d db 4h", dealt=["????"] * 3
    ),
    "no result": phh("p3 cbr 100, p1 cc"),
    "nobody shows": phh(
        "p3 cbr 100, p1 cc, p2 f, p1 sm ????, d db 2h7s9d, d db 3s, d db 4h", dealt=["????"] * 3
    ),
    "rake from unknown stacks": phh("p3 cbr 6, p1 f, p2 f", [INF] * 3, winnings=[0, 0, 4.5]),
    "a dead small blind": phh("p3 f, p1 f", blinds_or_straddles=[0, 6, 0], _small_blind=2),
    "equal blinds": phh("p1 cbr 6, p2 f", (100, 100), blinds_or_straddles=[2, 2]),
    "an unknown community card": phh("p3 f, p1 cc, p2 cc, d db 2h??9d, p1 cbr 2, p2 f"),
    "all muck": phh(f"p3 f, p1 cc, p2 cc, {CHECKED_DOWN.format('p1 cc, p2 cc')}, p1 sm, p2 sm"),
}


def played(money, *choices, **options):
    game = holdem.deal(money, **options)
    holdem.play(game, *choices)
    holdem.call_down(game)
    return game.record()


def showing(record, seat):
    players = (
        each._replace(has_shown=True) if each.seat == seat else each for each in record.players
    )
    return record._replace(players=tuple(players))


def rows(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 150), marks=pytest.mark.exhaustive)]
)
def test_random_games_import_back_and_differ_in_pokerkit_only_where_it_departs(seeds):
    counts = Counter(outcome for seed in seeds for outcome in check_exports_of(seed))
    assert min(counts["phh", AGREED], counts["pokerstars", AGREED]) > 0.75 * len(seeds)


@pytest.mark.parametrize("path", sorted((CASES / "legal").iterdir()), ids=lambda path: path.stem)
def test_an_imported_case_imports_back(path):
    assert_imports_back(replayed(path.read_bytes()).record)


@pytest.mark.parametrize("kind", IMPORTED)
def test_what_only_an_imported_game_has_imports_back(kind):
    record = replayed(IMPORTED[kind]).record
    back = replayed(exported("phh", record)).record
    assert (story(back), stacks(back), back.setup) == (story(record), stacks(record), record.setup)
    assert back.rules.stakes == record.rules.stakes


@pytest.mark.parametrize("kind", ["an unknown stack", "no result", "an unknown community card"])
def test_pokerstars_text_has_no_word_for_what_is_unknown(kind):
    assert FORMATS["pokerstars"].obstacle(replayed(IMPORTED[kind]).record) == kind


def test_cents_and_unknowns_are_written_as_such():
    cents, unknown, unfinished = (
        replayed(IMPORTED[kind]).record for kind in ("cents", "an unknown stack", "no result")
    )
    (result,) = pokerstars_in_pokerkit(exported("pokerstars", cents))
    assert {name: float(stack) for name, stack in result.items()} == stacks(cents)
    assert [row["result"] for row in rows(exported("csv", cents))] == ["-0.1", "-0.25", "0.35"]
    assert [row["money_after"] for row in rows(exported("csv", unknown))] == ["", "98", ""]

    lines = exported("transcript", cents, unknown, unfinished).splitlines()
    assert {"Blinds $0.10/$0.25", "Player 3 raises to $0.75", "Player 3: $20.35"} < set(lines)
    assert {"Player 1 (unknown): Ac Ad", "Player 1: unknown", "No winner is known"} < set(lines)
    assert [line for line in lines if "leaves the table" in line] == []


def test_phh_has_the_check_that_pokerkit_wants_from_a_player_who_was_passed_over():
    record = played({1: 100, 2: 100, 3: 5}, CALL, FOLD)
    text = exported("phh", record)
    assert '"p3 cc", "p1 f", "p2 cc", "p2 sm' in text
    assert list(phh_in_pokerkit(text)) == [stacks(record)]
    assert_imports_back(record)


def with_dead_blind(money, *, posts, ante=0):
    """Seat 3 makes up for a missed small blind, and perhaps for the big one too."""
    seating = Seating(Positions(4, 1, 2), [1, 2, 3, 4], [3] * posts, [3])
    players = [Player(seat, f"Player {seat}", money if seat == 3 else 100) for seat in (1, 2, 3, 4)]
    deck = Deck(parse_cards("KhKd QhQd AhAd JhJd 2c7d9h3s4c"))
    rules = HoldemRules(Stakes(3, 6, ante))
    game = HoldemGame(players, deck, rules, Setup.with_blinds(seating, rules.stakes))
    game.advance()
    holdem.call_down(game)
    return game.record()


@pytest.mark.parametrize("ante", [0, 2])
@pytest.mark.parametrize("posts", [True, False])
@pytest.mark.parametrize("money", [100, 11, 10, 8, 4, 2])
def test_a_dead_blind_imports_back_and_replays_in_pokerkit(money, posts, ante):
    record = with_dead_blind(money, posts=posts, ante=ante)
    assert_imports_back(record)
    is_short_of_ante = ante and money < 6 * posts + 3 + ante  # PokerKit has it paid first
    if not is_short_of_ante:
        assert list(phh_in_pokerkit(exported("phh", record))) == [stacks(record)]


def test_every_format_words_a_dead_blind():
    both, alone = with_dead_blind(100, posts=True), with_dead_blind(100, posts=False)
    assert "blind 6\nPlayer 3: posts small & big blinds 9\n***" in exported("pokerstars", both)
    assert "blind 6\nPlayer 3: posts small blind 3\n***" in exported("pokerstars", alone)
    assert "Player 3: calls 6\n" in exported("pokerstars", alone)
    assert "Player 3 posts a dead small blind, $3\n" in exported("transcript", both)
    row = rows(exported("csv", both))[2]
    assert row["actions"].startswith("pre-flop: post 6, dead blind 3, check | ")
    assert (row["staked"], row["result"]) == ("9", "18")
    posted = json.loads(exported("json", both))["rounds"][0]["actions"][3]
    assert (posted["action"], posted["paid"]) == ("dead_blind", 3)


def test_a_hand_that_is_shown_after_its_game():
    record = played({1: 100, 2: 100, 3: 100}, 20, FOLD, FOLD)
    assert_imports_back(showing(record, 3))
    both = showing(showing(record, 3), 1)
    assert list(phh_in_pokerkit(exported("phh", both))) == [stacks(record)]
    text = exported("pokerstars", both)
    assert "Player 1: folds [Ah Ad]\n" in text
    assert "from pot\nPlayer 3: shows [Qh Qd] (a pair of Queens)\n" in text
    assert pokerstars_in_pokerkit(text) == [stacks(record)]


def test_pokerstars_text_of_a_game_with_side_pots():
    record = played(
        {1: 21, 2: 51, 3: 101, 4: 71, 5: 99},
        ALL_IN,
        CALL,
        FOLD,
        CALL,
        CALL,
        ante=1,
        board="2c 7d 9h Js 4c",
    )
    assert exported("pokerstars", record, own_seat=5) == SIDE_POTS


SIDE_POTS = """\
PokerStars Hand #1:  Hold'em No Limit (3/6) - 2030/01/01 12:00:00 UTC [2030/01/01 7:00:00 ET]
Table 'Friday' 10-max (Play Money) Seat #5 is the button
Seat 1: Player 1 (21 in chips)
Seat 2: Player 2 (51 in chips)
Seat 3: Player 3 (101 in chips)
Seat 4: Player 4 (71 in chips)
Seat 5: Player 5 (99 in chips)
Player 1: posts the ante 1
Player 2: posts the ante 1
Player 3: posts the ante 1
Player 4: posts the ante 1
Player 5: posts the ante 1
Player 1: posts small blind 3
Player 2: posts big blind 6
*** HOLE CARDS ***
Dealt to Player 5 [8h 8d]
Player 3: raises 94 to 100 and is all-in
Player 4: calls 70 and is all-in
Player 5: folds
Player 1: calls 17 and is all-in
Player 2: calls 44 and is all-in
Uncalled bet (30) returned to Player 3
*** FLOP *** [2c 7d 9h]
*** TURN *** [2c 7d 9h] [Js]
*** RIVER *** [2c 7d 9h Js] [4c]
*** SHOW DOWN ***
Player 3: shows [Qh Qd] (a pair of Queens)
Player 4: shows [Th Td] (a pair of Tens)
Player 1: shows [Ah Ad] (a pair of Aces)
Player 2: shows [Kh Kd] (a pair of Kings)
Player 3 collected 40 from side pot-2
Player 2 collected 90 from side pot-1
Player 1 collected 85 from main pot
*** SUMMARY ***
Total pot 215 Main pot 85. Side pot-1 90. Side pot-2 40. | Rake 0
Board [2c 7d 9h Js 4c]
Seat 1: Player 1 (small blind) showed [Ah Ad] and won (85) with a pair of Aces
Seat 2: Player 2 (big blind) showed [Kh Kd] and won (90) with a pair of Kings
Seat 3: Player 3 showed [Qh Qd] and won (40) with a pair of Queens
Seat 4: Player 4 showed [Th Td] and lost with a pair of Tens
Seat 5: Player 5 (button) folded before Flop (didn't bet)



"""


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("AhKhQhJhTh", "a Royal Flush"),
        ("9h8h7h6h5h", "a straight flush, Five to Nine"),
        ("2h2d2c2sAh", "four of a kind, Deuces"),
        ("6h6d6cKsKh", "a full house, Sixes full of Kings"),
        ("Qh9h7h4h2h", "a flush, Queen high"),
        ("Ah2d3c4s5h", "a straight, Ace to Five"),
        ("7h7d7cKs2h", "three of a kind, Sevens"),
        ("4h4d9c9sAh", "two pair, Nines and Fours"),
        ("Jh9d7c4s2h", "high card Jack"),
    ],
)
def test_hands_have_their_pokerstars_names(cards, name):
    assert hand_name(HandRecord.of((), evaluate(parse_cards(cards)))) == name


@pytest.mark.parametrize("name", ODD_NAMES, ids=ascii)
def test_an_odd_name_stays_text(name):
    plain = played({1: 30, 2: 100, 3: 100}, ALL_IN, CALL, FOLD)
    record = renamed(plain, name, "Bob", "Ann")
    text = {each: exported(each, record, table=name) for each in FORMATS}

    assert json.loads(text["json"])["players"][0]["name"] == name
    assert tomllib.loads(text["phh"])["1"]["table"] == name
    assert story(replayed(text["phh"]).record) == story(record)
    assert pokerstars_in_pokerkit(text["pokerstars"]) == [
        {safe_name(name): stack for name, stack in stacks(record).items()}
    ]
    assert [row["player"].removeprefix("'") for row in rows(text["csv"])] == [name, "Bob", "Ann"]
    for each in ("phh", "pokerstars", "json", "transcript"):
        assert len(text[each].splitlines()) == len(exported(each, plain).splitlines())


def test_pokerstars_text_changes_only_odd_names_and_keeps_them_apart():
    plain = ["Player 1", "Zoë", "O'Neil", "100%", "=1+1"]
    assert list(map(safe_name, plain)) == plain
    alike = ["a:b", "a%3Ab", "a(b", "Seat 1", "Seat%201"]
    assert len(set(map(safe_name, alike))) == len(alike)


@pytest.mark.parametrize("start", "=+-@\t\r", ids=ascii)
def test_a_spreadsheet_gets_no_formula_but_negative_numbers(start):
    record = renamed(played({1: 100, 2: 100}, FOLD), "Ann", f"{start}SUM(A1)")
    text = exported("csv", record, table=f"{start}1")
    _, loser = rows(text)
    assert (loser["table"], loser["player"]) == (f"'{start}1", f"'{start}SUM(A1)")
    assert (loser["position"], loser["actions"]) == ("button", "pre-flop: small blind 3, fold")
    assert ",100,3,97,-3," in text

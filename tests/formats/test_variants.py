"""Each variant and betting structure, in and out of the formats."""

import csv
import io
import tomllib
from itertools import product
from random import Random

import pytest
from pokerkit import HandHistory

from games.engine import (
    STRUCTURES,
    Action,
    ActionKind,
    Half,
    Player,
    Stakes,
    Viewer,
    rules_named,
    seen_by,
)
from games.formats.reading.identity import can_be_one_deal
from tests.support.exports import assert_imports_back, exported, phh_in_pokerkit, stacks
from tests.support.phh import CHECKED_DOWN, phh, refusal, replayed

CODES = {
    "holdem": ("NT", "PT", "FT"),
    "omaha": ("NO", "PO", "FO"),
    "omaha5": ("NO5", "PO5", "FO5"),
    "omaha_hi_lo": ("NO/8", "PO/8", "FO/8"),
    "short_deck": ("NS", "PS", "FS"),
}
GAMES = {
    code: (name, betting)
    for name, codes in CODES.items()
    for code, betting in zip(codes, ("no_limit", "pot_limit", "fixed_limit"), strict=True)
}
IN_THE_SPECIFICATION = ("NT", "FT", "NS", "PO", "FO/8")
LIMIT = {"min_bet": None, "small_bet": 2, "big_bet": 4}
# On 2h 7s 9d 3s 4h, the second makes three nines, and the others share a 7-4-3-2-A low.
OMAHA_HANDS = ["KcKdAc3c", "9c9hQcQd", "Ad3dJcJd"]
CALLED_DOWN = "p3 cc, p1 cc, p2 cc, " + CHECKED_DOWN.format("p1 cc, p2 cc, p3 cc")
ALL_SHOW = f"{CALLED_DOWN}, p1 sm -, p2 sm -, p3 sm -"


def played(code, random, stakes, money, most_bets=99):
    """A random game, whose bets are all the smallest or the largest allowed."""
    name, betting = GAMES[code]
    rules = rules_named(name, betting=STRUCTURES[betting], stakes=stakes)
    seats = range(1, random.randint(2, rules.max_players()) + 1)
    players = [Player(seat, f"Player {seat}", random.choice(money)) for seat in seats]
    game = rules.next_game(players, rules.shuffled_deck(random), number=1, last=None)
    while not game.is_over:
        if not (legal := game.legal_actions()):
            game.advance()
            continue
        kind, luck = "bet" if "bet" in legal else "raise", random.random()
        bets = sum(each.kind in ("bet", "raise") for each in game.history)
        if kind in legal and luck < 0.3 and bets < most_bets:
            game.act(Action(ActionKind(kind), legal[kind][random.choice(["min", "min", "max"])]))
        elif "call" in legal:
            game.act(Action(ActionKind.FOLD if luck > 0.8 else ActionKind.CALL))
        else:
            game.act(Action(ActionKind.CHECK))
    return game.record()


def limit_hand(actions, variant="FT", **fields):
    return phh(actions, variant=variant, **LIMIT | fields)


def shares(record):
    return [(each.seat, each.half, each.amount) for pot in record.pots for each in pot.shares]


@pytest.mark.parametrize("code", GAMES)
@pytest.mark.parametrize(
    "seeds", [range(8), pytest.param(range(8, 200), marks=pytest.mark.exhaustive)]
)
def test_random_games_import_back(code, seeds):
    for random in map(Random, seeds):
        stakes = random.choice([Stakes(1, 2), Stakes(2, 5, 1), Stakes(3, 6, 6, True)])
        record = played(code, random, stakes, money=[*range(1, 40), *range(40, 400, 9)])
        assert_imports_back(record)
        assert_imports_back(seen_by(Viewer(1), record))
        text = exported("phh", record)
        assert tomllib.loads(text)["1"]["variant"] == code
        back = replayed(text).record.rules
        assert (back.name, back.betting.name, back.stakes) == (*GAMES[code], stakes)


@pytest.mark.parametrize("code", IN_THE_SPECIFICATION)
def test_pokerkit_reaches_our_stacks(code):
    """The games avoid PokerKit's departures: no odd chips, short blinds or fifth bets."""
    for random in map(Random, range(10)):
        record = played(code, random, Stakes(720, 1440), money=[72_000], most_bets=3)
        for copy in (record, seen_by(Viewer(1), record)):
            assert list(phh_in_pokerkit(exported("phh", copy))) == [stacks(record)]


@pytest.mark.parametrize("code", sorted(GAMES.keys() - IN_THE_SPECIFICATION))
def test_pokerkit_takes_no_code_of_ours_for_another_game(code):
    text = exported("phh", played(code, Random(0), Stakes(), money=[100]))
    with pytest.raises((KeyError, ValueError), match=code):
        [history.create_state() for history in HandHistory.loads_all(text)]


def test_an_omaha_hand_uses_two_of_its_four_cards():
    one_heart = ["AhKcQdJs", "8c8dTcTs"]
    actions = "p2 cc, p1 cc, " + CHECKED_DOWN.format("p1 cc, p2 cc").replace("7s9d", "7h9h")
    hand = phh(f"{actions}, p1 sm -, p2 sm -", (100, 100), variant="PO", dealt=one_heart)
    assert replayed(hand).finishing_stacks == [98, 102]


def test_hi_lo_gives_the_odd_chips_to_high_and_then_to_the_first_low():
    hand = limit_hand(ALL_SHOW, "FO/8", dealt=OMAHA_HANDS, antes=[0, 5, 0])
    assert shares(replayed(hand).record) == [(2, Half.HIGH, 6), (1, Half.LOW, 3), (3, Half.LOW, 2)]


def test_a_file_may_give_both_odd_chips_of_a_hi_lo_pot_to_other_players():
    hand = limit_hand(
        ALL_SHOW, "FO/8", dealt=OMAHA_HANDS, antes=[0, 5, 0], finishing_stacks=[100, 98, 102]
    )
    assert replayed(hand).warnings == []
    assert shares(replayed(hand).record) == [(2, Half.HIGH, 5), (1, Half.LOW, 2), (3, Half.LOW, 4)]


def test_both_halves_of_a_scooped_pot_bear_the_rake():
    actions = f"{CALLED_DOWN}, p1 sm -, p2 sm, p3 sm"
    hand = limit_hand(actions, "FO/8", dealt=OMAHA_HANDS, winnings=[5.51, 0, 0])
    assert shares(replayed(hand).record) == [(1, Half.HIGH, 276), (1, Half.LOW, 275)]


def test_short_deck_with_antes_and_one_blind_on_the_button():
    hand = phh(
        "p1 cc, p2 f, p3 cbr 97, p1 cc, p3 sm -, p1 sm -, d db 9cKhKs, d db 6c, d db Jc",
        variant="NS",
        dealt=["Ac7c", "????", "9d9h"],
        antes=[3, 3, 3],
        blinds_or_straddles=[0, 0, 3],
        min_bet=3,
    )
    record = replayed(hand).record
    assert stacks(record) == {"Player 1": 203, "Player 2": 97, "Player 3": 0}  # the flush wins
    assert record.rules.stakes == Stakes(0, 3, 3)
    assert_imports_back(record)
    assert list(phh_in_pokerkit(exported("phh", record))) == [stacks(record)]


def test_fixed_limit_takes_five_bets_and_no_sixth():
    five_bets = "p3 cbr 4, p1 cbr 6, p2 cbr 8, p3 cbr 10"
    assert replayed(limit_hand(f"{five_bets}, p1 f, p2 f")).finishing_stacks == [94, 92, 114]
    assert "the betting is capped" in refusal(limit_hand(f"{five_bets}, p1 cbr 12"))


@pytest.mark.parametrize(
    ("hand", "cause"),
    [
        (phh("p3 f", variant="PO"), "p1 has yet to be dealt four cards"),
        (phh("p3 f", dealt=OMAHA_HANDS), "a hand has two cards, not 4"),
        (phh("p3 f", variant="PO5", dealt=OMAHA_HANDS), "yet to be dealt five cards"),
        (phh("", [100] * 10, variant="PO5", dealt=[]), "Five-Card Omaha has 2 to 9 players"),
        (phh("p3 cbr 8", variant="PO", dealt=OMAHA_HANDS), "the maximum is 7"),
        (
            phh("p3 f", variant="NS", dealt=["Ac2d"]),
            "without the two of diamonds",
        ),
        (phh(CALLED_DOWN, variant="NS"), "Short Deck is played without the two of hearts"),
        (phh("p3 f", variant="FT"), "small_bet, big_bet are missing"),
        (limit_hand("p3 f", big_bet=6), "big_bet must be 2 times small_bet, not 6"),
        (limit_hand("p3 f", big_bet="4"), "big_bet must hold numbers"),
        (limit_hand("p3 f", small_bet=0), "small_bet must be from 0.01"),
        (limit_hand("p3 cbr 5"), "the maximum is 4"),
    ],
    ids=lambda each: "" if "\n" in each else each,
)
def test_a_hand_that_breaks_its_variant_is_refused(hand, cause):
    assert cause in refusal(hand)


def test_hands_that_differ_only_in_variant_have_different_fingerprints():
    def fingerprint(code):
        unknown = "??" * rules_named(GAMES[code][0]).hole_cards
        hand = phh("p3 f, p1 f", variant=code, dealt=[unknown] * 3, small_bet=2, big_bet=4, hand=1)
        return replayed(hand).identity.fingerprint

    assert len(set(map(fingerprint, GAMES))) == len(GAMES)
    # Stored games have fingerprints like this one.
    assert fingerprint("NT") == "37115606d56f2e009405fd042ff38371c2713dc0a816ac09a11f0938464aea5e"


@pytest.mark.parametrize(
    ("ours", "theirs", "agree"),
    [
        ("2c3c4c5c ????", "???? 6c7c8c9c", True),
        ("2c3c4c5c ????", "???? 5c7c8c9c", False),
        ("2c3c4c5c6c ????", "???? 2d3d4d5d6c", False),
        ("2c3c4c5c6c ????", "2c3c4c5c7c ????", False),
    ],
)
def test_two_copies_are_compared_by_all_their_cards(ours, theirs, agree):
    assert can_be_one_deal(ours, theirs) == agree


def test_pokerstars_text_names_each_game():
    games = ["Hold'em", "Omaha", "5 Card Omaha", "Omaha Hi/Lo", "6+ Hold'em"]
    limits = ["No Limit (1/2)", "Pot Limit (1/2)", "Limit (2/4)"]
    for code, (game, limit) in zip(GAMES, product(games, limits), strict=True):
        record = played(code, Random(0), Stakes(), money=[100])
        text = exported("pokerstars", record, own_seat=1)
        assert text.startswith(f"PokerStars Hand #1:  {game} {limit} - ")
        assert f"Dealt to Player 1 [{' '.join(map(str, record.players[0].hand.cards))}]\n" in text
        assert "HI: " not in text or game == "Omaha Hi/Lo"


def test_pokerstars_text_and_csv_give_both_halves():
    hand = limit_hand(ALL_SHOW, "FO/8", dealt=OMAHA_HANDS)
    record = replayed(hand).record
    text = exported("pokerstars", record)
    assert "Player 1: shows [Kc Kd Ac 3c] (HI: a pair of Kings; LO: 7,4,3,2,A)\n" in text
    assert "and won (3) with HI: three of a kind, Nines\n" in text
    assert "No low" not in text
    row = next(csv.DictReader(io.StringIO(exported("csv", record))))
    assert (row["rules"], row["betting"]) == ("omaha_hi_lo", "fixed_limit")
    assert row["low"] == "7-4-3-2-A low"

    high_board = replayed(hand.replace("2h7s", "ThKs")).record
    assert "from pot\nNo low hand qualified\n*** SUMMARY" in exported("pokerstars", high_board)

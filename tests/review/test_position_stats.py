"""Stats by position, against cases worked out by hand and against notes taken during play."""

from collections import Counter
from random import Random

import pytest

from games.engine import ActionKind
from games.review.position_stats import position_stats_of
from games.review.positions import positions_of
from tests.support.phh import phh, replayed
from tests.support.random_holdem import EVERY_GAME, random_deal, random_style

SIX = (100,) * 6
SHOWN_DOWN = "d db 2h7s9d, d db 3s, d db 4h"


def totals(name, actions, stacks=SIX, **fields):
    """Each player's total, from the small blind on."""
    by_seat = position_stats_of(replayed(phh(actions, stacks, **fields)).record)
    return [each.get(name, 0) for seat in sorted(by_seat) for each in by_seat[seat].values()]


@pytest.mark.parametrize(
    ("players", "names"),
    [
        (2, "big_blind button"),
        (3, "small_blind big_blind button"),
        (4, "small_blind big_blind cutoff button"),
        (5, "small_blind big_blind middle cutoff button"),
        (6, "small_blind big_blind early middle cutoff button"),
        (9, "small_blind big_blind early early middle middle middle cutoff button"),
    ],
)
def test_positions_are_counted_back_from_the_button(players, names):
    record = replayed(phh("", (100,) * players, dealt=["????"] * players)).record
    assert [each for _, each in sorted(positions_of(record).items())] == names.split()


def test_only_turns_that_face_exactly_one_raise_are_chances_to_three_bet():
    actions = "p3 cc, p4 cbr 8, p5 f, p6 cc, p1 cbr 30, p2 f, p3 f, p4 cbr 70, p6 f, p1 f"
    assert totals("three_bet_chances", actions) == [1, 0, 0, 0, 1, 1]
    assert totals("three_bets", actions) == [1, 0, 0, 0, 0, 0]
    assert totals("big_blinds", actions) == [-15, -1, -1, 21, 0, -4]


def test_a_straddle_is_not_a_raise():
    actions, blinds = "p4 cbr 12, p5 f, p6 f, p1 f, p2 f, p3 cbr 40, p4 f", [1, 2, 4, 0, 0, 0]
    assert totals("three_bets", actions, blinds_or_straddles=blinds) == [0, 0, 1, 0, 0, 0]


def test_a_player_who_cannot_raise_has_no_chance_to():
    actions = "p3 cbr 50, p1 f, p2 f"
    assert totals("three_bet_chances", actions, (100, 100, 50)) == [1, 0, 0]
    assert totals("three_bet_chances", actions, (50, 100, 100)) == [0, 1, 0]


@pytest.mark.parametrize(
    ("flop", "chances", "bets"),
    [
        ("p2 cc, p3 cbr 8, p2 f", [0, 0, 1], [0, 0, 1]),
        ("p2 cc, p3 cc, d db 3s, p2 cc, p3 cbr 8, p2 f", [0, 0, 1], [0, 0, 0]),
        ("p2 cbr 4, p3 cbr 12, p2 f", [0, 0, 0], [0, 0, 0]),
    ],
)
def test_a_continuation_bet_is_the_raisers_first_bet_on_the_flop(flop, chances, bets):
    actions = f"p3 cbr 6, p1 f, p2 cc, d db 2h7s9d, {flop}"
    assert totals("continuation_bet_chances", actions, SIX[:3]) == chances
    assert totals("continuation_bets", actions, SIX[:3]) == bets
    assert totals("flops", actions, SIX[:3]) == [0, 1, 1]


def test_an_all_in_before_the_flop_sees_it_and_goes_to_showdown():
    actions = f"p3 cbr 100, p1 cc, p2 f, {SHOWN_DOWN}"
    found = [totals(name, actions, SIX[:3]) for name in ("flops", "showdowns", "showdowns_won")]
    assert found == [[1, 0, 1], [1, 0, 1], [1, 0, 0]]
    assert totals("continuation_bet_chances", actions, SIX[:3]) == [0, 0, 0]


def test_a_hand_that_breaks_off_has_no_result():
    actions = "p3 cbr 6, p1 cc, p2 cc, d db 2h7s9d, p1 cbr 4, p2 f"
    found = [totals(name, actions, SIX[:3]) for name in ("hands", "known_results", "flops")]
    assert found == [[1, 1, 1], [0, 0, 0], [0, 1, 0]]


@pytest.mark.parametrize("name", [name for name in EVERY_GAME if name.startswith("holdem")])
def test_chances_are_those_that_the_engine_offered_during_play(name):
    random, seen = Random(name), Counter()
    for _ in range(300):
        game, choose = random_deal(random, EVERY_GAME[name]).game(), random_style(random)
        noted, raisers = Counter(), []
        while not game.is_over:
            if not (player := game.to_act):
                game.advance()
                continue
            legal, street = game.legal_actions(), len(game.rounds)
            action = choose(legal)
            is_raise = action.kind in (ActionKind.BET, ActionKind.RAISE)
            if street == 1 and len(raisers) == 1 and "raise" in legal:
                noted[player.seat, "three_bet_chances"] += 1
                noted[player.seat, "three_bets"] += is_raise
            if street == 2 and raisers[-1:] == [player] and "bet" in legal:
                noted[player.seat, "continuation_bet_chances"] += 1
                noted[player.seat, "continuation_bets"] += is_raise
            if street == 1 and is_raise:
                raisers.append(player)
            game.act(action)
        assert +noted == {
            (seat, stat): total
            for seat, by_position in position_stats_of(game.record()).items()
            for each in by_position.values()
            for stat, total in each.items()
            if stat.startswith(("three_bet", "continuation_bet"))
        }
        seen.update(stat for _, stat in +noted)
    assert len(seen) == 4

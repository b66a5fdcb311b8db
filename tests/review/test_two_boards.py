"""Equity, outs, replays and stats with two boards, against dealing out every pair of boards."""

from fractions import Fraction
from itertools import combinations, permutations
from random import Random

import pytest
from phevaluator import evaluate_cards

from games.engine import VARIANTS, parse_cards, rules_named
from games.odds import outs
from games.review.equity import Matchup, equities_in
from games.review.stats import stats_of
from games.review.steps import steps_of
from games.selectors.history.replay_frames import frames_of
from games.selectors.history.replay_log import log_of
from tests.support.home_games import played_home_games

WITH_BLINDS = [name for name, variant in VARIANTS.items() if variant.has_blinds]
RECORDS = list(played_home_games(75))


def high_of(rules, hand, board):
    """By phevaluator, which knows nothing of the short deck's order."""
    if rules.name == "short_deck":
        return rules.hand(hand, board).strength
    return max(-evaluate_cards(*(card.index for card in five)) for five in fives(hand, board))


def fives(hand, board):
    if len(hand) == 2:
        return list(combinations(hand + board, 5))
    return [own + shared for own in combinations(hand, 2) for shared in combinations(board, 3)]


def low_of(hand, board):
    values = (
        sorted({1 if card.value == 14 else card.value for card in five})[::-1]
        for five in fives(hand, board)
    )
    return max(
        ([-v for v in each] for each in values if len(each) == 5 and each[0] <= 8), default=[-99]
    )


def shares_on(rules, hands, board):
    halves = [[high_of(rules, hand, board) for hand in hands]]
    lows = [low_of(hand, board) for hand in hands]
    if rules.name == "omaha_hi_lo" and max(lows) != [-99]:
        halves.append(lows)
    return [
        sum(Fraction(half[at] == max(half), half.count(max(half)) * len(halves)) for half in halves)
        for at in range(len(hands))
    ]


def over_both_rivers(rules, hands, boards, deck):
    on = {
        (at, card): shares_on(rules, hands, (*boards[at], card)) for at in (0, 1) for card in deck
    }
    rivers = list(permutations(deck, 2))
    return [
        float(sum(on[0, one][at] + on[1, other][at] for one, other in rivers) / (2 * len(rivers)))
        for at in range(len(hands))
    ]


@pytest.mark.parametrize("name", WITH_BLINDS)
@pytest.mark.parametrize("shared", [0, 3], ids=["double board", "run twice"])
def test_equity_and_outs_on_two_turns(name, shared):
    rules = rules_named(name)
    deck = Random(f"{name}{shared}").sample(rules.deck, len(rules.deck))

    def take(count):
        return tuple(deck.pop() for _ in range(count))

    hands, flop, dead = [take(rules.hole_cards) for _ in range(3)], take(shared), take(4)
    boards = (flop + take(4 - shared), flop + take(4 - shared))
    found = equities_in(Matchup(rules, tuple(enumerate(hands)), 0, boards, dead))
    assert list(found.shares.values()) == pytest.approx(
        over_both_rivers(rules, hands, boards, deck)
    )
    for board, equities in zip(boards, found.by_board, strict=True):
        now = shares_on(rules, hands, board)
        after = {card: shares_on(rules, hands, (*board, card)) for card in deck}
        for at in range(3):
            better = {card for card in deck if after[card][at] > now[at]}
            assert set(equities.outs.get(at, ())) == better


def test_a_card_that_ties_the_low_is_an_out_for_the_hand_that_has_the_high():
    hands, board = (
        [parse_cards("Kh Kd As 4c"), parse_cards("Ah 4d 2c Jc")],
        parse_cards("Ks 8d 7h 4s"),
    )
    high, low = outs(hands, board, rules=rules_named("omaha_hi_lo"))
    assert parse_cards("2d")[0] in high  # both then have 8-7-4-2-A
    assert parse_cards("2d")[0] not in low


def test_an_all_in_is_worth_the_same_whether_it_is_run_once_or_twice():
    checked = []
    for game in RECORDS:
        last_bets = next(each for each in reversed(game.rounds) if each.actions)
        if not (len(last_bets.board) == 4 and len(game.boards) == 2 and game.had_showdown):
            continue
        if checked.count(game.was_run_twice) == 2:
            continue
        hands = {each.seat: each.hand.cards for each in game.still_in}
        boards = (last_bets.boards * 2)[:2]
        seen = {card for cards in (*hands.values(), *boards) for card in cards}
        deck = [card for card in game.rules.deck if card not in seen]
        luck = {each.seat: each.collected for each in game.still_in}
        for pot in game.pots:
            shares = over_both_rivers(game.rules, [hands[seat] for seat in pot.seats], boards, deck)
            for seat, share in zip(pot.seats, shares, strict=True):
                luck[seat] -= share * pot.amount
        stats = stats_of(game)
        assert {seat: stats[seat]["luck_cents"] for seat in luck} == pytest.approx(luck)
        checked.append(game.was_run_twice)
    assert set(checked) == {True, False}


def test_neither_a_bomb_pot_nor_a_straddle_is_put_in_voluntarily():
    bomb_pots = [game for game in RECORDS if game.setup.is_bomb_pot]
    counted = [each for game in bomb_pots[:5] for each in stats_of(game).values()]
    assert {(each["preflop_hands"], each["vpip_hands"]) for each in counted} == {(0, 0)}
    game, seat = next(
        (game, due.seat)
        for game in RECORDS
        for due in game.setup.blinds
        if [each.kind for each in game.rounds[0].actions if each.seat == due.seat]
        == ["straddle", "fold"]
    )
    stats = stats_of(game)[seat]
    assert (stats["preflop_hands"], stats["vpip_hands"], stats["pfr_hands"]) == (1, 0, 0)


def test_a_replay_pays_one_share_at_a_time_and_gives_no_second_run_away():
    games = [game for game in RECORDS if len(game.boards) == 2 and game.had_showdown]
    games = [game for game in games if game.rules.has_low][:3] + games[:3]
    assert any(game.was_run_twice for game in games)
    for game in games:
        steps = steps_of(game)
        frames, table, paid = frames_of(game, steps), {}, []
        assert len({step.anchor for step in steps}) == len(steps)
        for frame in frames:
            table |= frame["table"]
            assert bool(table.get("ran_twice")) <= (len(table["boards"]) == 2)
            if awards := [event for event in frame["events"] if event["type"] == "award"]:
                assert len({(each["pot"], each["board"], each["half"]) for each in awards}) == 1
                paid += [each["amount"] for each in awards]
            assert sum(len(pot["winners"]) for pot in table["pots"]) == len(paid)
        assert round(100 * sum(paid)) == game.staked
        assert game.boards in [part.boards for part in log_of(game, steps)]

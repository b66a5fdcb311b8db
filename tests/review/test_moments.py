"""A replay is made from stored results alone, and must agree with the game as it was played."""

from itertools import pairwise
from random import Random

import pytest

from games.engine import ALL_CARDS, Action, ActionKind, ClassicGame, Deck, Setup, Viewer, seen_by
from games.review.moments import moments_of
from games.review.pot_odds import pot_odds_of
from games.review.steps import steps_of
from tests.support import holdem
from tests.support.holdem import ALL_IN, CALL, FOLD, seated
from tests.support.random_holdem import EVERY_GAME, random_deal, random_style


def table_of(players, board, pot):
    seats = [(each.money, each.bet, each.has_folded, each.hand) for each in players]
    return seats, board, pot


def played(game, choose):
    """The table after each decision, and after each deal."""
    tables = []
    while not game.is_over:
        rounds, is_decision = len(game.rounds), bool(game.to_act)
        game.act(choose(game.legal_actions())) if is_decision else game.advance()
        if is_decision or len(game.rounds) > rounds:
            record = game.record()
            tables.append(table_of(record.players, record.board, record.pot))
    return tables


def random_classic(random):
    money = {seat: random.randint(1, 6) for seat in range(1, random.randint(3, 9))}
    game = ClassicGame(seated(money), Deck(random.sample(ALL_CARDS, 52)), setup=Setup(2))

    def choose(legal):
        bet = Action(ActionKind.BET, random.randint(1, legal["bet"]["max"]))
        return random.choice([bet, bet, Action(ActionKind.FOLD)])

    return game, choose


def random_holdem(random):
    return random_deal(random).game(), random_style(random)


def random_variant(random):
    rules = random.choice(list(EVERY_GAME.values()))
    return random_deal(random, rules).game(), random_style(random)


@pytest.mark.parametrize("new_game", [random_classic, random_holdem, random_variant])
def test_every_moment_is_the_table_as_the_engine_had_it(new_game):
    for seed in range(200):
        game, choose = new_game(Random(seed))
        expected, record = played(game, choose), game.record()
        moments = list(moments_of(record))
        replayed = [
            table_of(each.players.values(), each.round.board, each.pot)
            for each in moments
            if each.is_deal or each.decision
        ]
        assert replayed == expected, seed
        brought = sum(player.money_before for player in record.players)
        for each in moments:
            assert each.pot + sum(player.money for player in each.players.values()) == brought
        for before, after in pairwise(moments):
            if after.decision and after.decision.action.kind == CALL:
                price = pot_odds_of(record, before, after)
                assert price.cost == after.decision.paid <= price.pot <= after.pot, seed
        assert [move.action for each in moments for move in each.moves] == [
            action for round_ in record.rounds for action in round_.actions
        ]


def three_way_all_in():
    game = holdem.deal({1: 50, 2: 100, 3: 200})
    holdem.play(game, ALL_IN, CALL, CALL)
    holdem.call_down(game)
    return game.record()


def test_side_pots_are_awarded_first_and_every_step_has_a_name_of_its_own():
    steps = steps_of(three_way_all_in())
    assert [step.anchor for step in steps] == [
        "round-1",
        *(f"action-{number}" for number in range(3, 10)),
        *("round-2", "round-3", "round-4", "side-pot-1", "result"),
    ]
    assert steps[0].action_anchors == ("action-1", "action-2")
    assert [(step.moment.latest_winners, step.moment.pot) for step in steps[-2:]] == [
        ([2], 150),
        ([1], 0),
    ]


def test_a_short_stacks_price_counts_only_what_it_can_win():
    prices = [step.pot_odds for step in steps_of(three_way_all_in()) if step.pot_odds]
    # Seat 1 has $3 in and calls $47, for $50 of the raise and the big blind's $6.
    assert [(price.cost, price.pot) for price in prices] == [(47, 106), (94, 250)]
    assert prices[1].equity_needed == 94 / 250


def test_a_fold_has_the_price_that_it_refused_even_of_a_short_big_blind():
    game = holdem.deal({1: 50, 2: 4, 3: 50})
    holdem.play(game, FOLD, FOLD)
    holdem.call_down(game)
    assert [(step.pot_odds.cost, step.pot_odds.pot) for step in steps_of(game.record())[1:3]] == [
        (6, 13),
        (3, 10),
    ]


def river_fold(other_hand):
    game = holdem.on_the_river({1: 100, 2: 100}, hands=["AhAd", other_hand])
    holdem.play(game, 20, FOLD)
    holdem.call_down(game)
    return game.record()


def test_against_a_hidden_hand_the_odds_are_an_estimate_that_does_not_depend_on_it():
    one, other = (steps_of(seen_by(Viewer(1), river_fold(hand))) for hand in ("KhKd", "JhJd"))
    assert one == other
    assert (one[0].equities.is_estimate, list(one[0].equities.shares)) == (True, [1])
    assert one[0].equities.shares[1] == pytest.approx(0.852, abs=0.015)  # aces against any hand
    assert {
        len(step.equities.shares) for step in steps_of(seen_by(Viewer(), river_fold("KhKd")))
    } == {0}


def test_with_every_hand_in_view_the_odds_are_exact_and_name_the_outs():
    steps = steps_of(river_fold("KhKd"))
    turn = next(step.equities for step in steps if step.anchor == "round-3")
    assert (turn.is_estimate, turn.shares) == (False, {1: 42 / 44, 2: 2 / 44})
    assert {seat: str(cards) for seat, cards in turn.outs.items()} == {2: "(Kc, Ks)"}


def test_a_calls_chance_weighs_each_pot_that_it_plays_for():
    game = holdem.on_the_flop({1: 10, 2: 100, 3: 100}, hands=["AhAd", "QhQd", "KhKd"], ante=1)
    holdem.call_round(game)
    holdem.play(game, ALL_IN, ALL_IN, CALL)
    holdem.call_down(game)
    call = [step for step in steps_of(game.record()) if step.pot_odds][-1]
    assert [(pot.amount, pot.seats) for pot in call.pot_odds.pots] == [
        (48, (1, 2, 3)),
        (180, (2, 3)),
    ]
    # Two kings of 42 cards win both pots, and all but two queens win the side pot.
    assert call.equity == pytest.approx((48 * 2 / 42 + 180 * 40 / 42) / 228)

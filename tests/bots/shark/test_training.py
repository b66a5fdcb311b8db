"""The training's own tables against the engine, and its learning."""

from random import Random

import numpy as np
import pytest

from games.bots import View
from games.bots.shark import hands
from games.bots.shark.betting import ACTIONS, CALL, FOLD, MAX_RAISE, MIN_RAISE, Limit, Tables
from games.bots.shark.network import action_chances, activations, save, strategy
from games.bots.shark.pruning import pruned
from games.bots.shark.replay import replay
from games.bots.shark.starting_hands import NAMES
from games.bots.shark.training import self_play
from games.bots.shark.training.dealing import Boards, usual_tables, varied_tables
from games.bots.shark.training.learner import Learner
from games.bots.shark.training.plain_players import PlainPlayers
from games.bots.shark.training.playing import draw, play
from games.bots.shark.training.seating import PUSHY, SPARRING, TIGHT, Seating, as_shark
from games.engine import ALL_CARDS, STRUCTURES, Deck, HoldemRules, Options, Player, Stakes
from games.odds import COMBOS

BLIND = 100
LIMITS = {"no_limit": Limit.NONE, "pot_limit": Limit.POT, "fixed_limit": Limit.FIXED}


@pytest.fixture(scope="module")
def boards():
    return Boards(3, np.random.default_rng(1))


def engines_game(random, deal):
    """A game with the deal's cards, whose last seat has the button, and any forced bets."""
    seats = range(1, deal.combos.size + 1)
    stakes = Stakes(random.choice([40, 50, 100]), BLIND, ante=random.choice([0, 0, 10]))
    rules = HoldemRules(stakes=stakes, betting=STRUCTURES[random.choice(list(LIMITS))])
    players = [Player(seat, str(seat), random.randint(4, 60) * BLIND) for seat in seats]
    board = np.setdiff1d(range(52), deal.stock.decks[deal.boards[0]])
    deck = Deck([ALL_CARDS[index] for index in (*COMBOS[deal.combos[0]].ravel(), *board)])
    options = random.choice([Options(), Options(straddlers=seats), Options(bomb_pot_ante=200)])
    last = None
    for _ in seats[1:]:
        last = rules.next_game(players, Deck(()), number=1, last=last, options=options).setup
    return rules.next_game(players, deck, number=1, last=last, options=options)


@pytest.mark.parametrize("seats", [2, 3, 6, 10])
def test_its_tables_take_the_engines_turns_and_pay_as_it_does_and_a_replay_sees_the_same(
    boards, seats
):
    random, paid = Random(seats), 0
    for _ in range(15):
        deal = boards.deal(1, seats)
        game = engines_game(random, deal)
        game.advance()
        amounts = [(each.money_before, each.bet, each.ante) for each in game.players]
        stacks, blinds, antes = np.transpose(amounts)[:, None] / BLIND
        tables = Tables(stacks, blinds, antes, np.array([LIMITS[game.rules.betting.name]]))
        tables.is_waiting &= not game.setup.is_bomb_pot

        def in_step(turn, game=game):
            while not game.to_act:
                game.advance()
            view = View.of(game)
            assert view.seat == turn.seats[0] + 1
            assert replay(view).turn.inputs == pytest.approx(turn.inputs, abs=1e-4)
            assert view.to_call >= round(BLIND * turn.costs[0, CALL])
            size = BLIND * turn.costs[0, random.choice(np.flatnonzero(turn.legal[0]))]
            wager = [view.wager(view.own_bet + size)] * int(size > view.to_call + 1)
            action, before = random.choice([view.give_up(), *[view.stay()] * 3, *wager]), view.money
            player = game.to_act
            game.act(action)
            return np.array([(before - player.money) / BLIND]), np.array([action.kind == "fold"])

        after = play(tables, deal, in_step)[0] * BLIND
        while not game.is_over:
            game.advance()  # refused if anybody still has a turn
        if game.history[-1].round == 4 or not game.had_showdown:  # or equity pays
            assert after == pytest.approx([each.money for each in game.players], abs=2)
            paid += 1
    assert paid >= 5


@pytest.mark.parametrize("seats", [2, 9])
def test_no_chips_are_made_or_lost_however_wildly_they_bet(boards, seats):
    random = np.random.default_rng(seats)
    tables = varied_tables(500, seats, random)

    def at_random(turn):
        actions = draw(turn.legal * 1.0, random)
        return turn.costs[np.arange(len(actions)), actions], actions == FOLD

    after = play(tables, boards.deal(500, seats), at_random)
    assert after.min() > -1e-9
    assert after.sum(axis=1) == pytest.approx(tables.stacks.sum(axis=1))


@pytest.mark.parametrize("seats", [2, 6])
def test_plain_players_bet_legally_and_pushy_ones_raise_more(boards, seats):
    random, is_pushy = np.random.default_rng(seats), np.arange(400) % 2 == 1
    tables, deal = varied_tables(400, seats, random), boards.deal(400, seats)
    plain_players, raises = PlainPlayers(tables, deal, is_pushy, random), np.zeros(400)

    def watched(turn):
        costs, folds = plain_players(turn)
        call, least, most = turn.costs[:, [CALL, MIN_RAISE, MAX_RAISE]].T
        is_raise = turn.legal[:, MAX_RAISE] & (least <= costs) & (costs <= most)
        assert np.where(folds, (costs == 0) & (call > 0), is_raise | (costs == call)).all()
        raises[turn.tables] += is_raise
        return costs, folds

    play(tables, deal, watched)
    assert raises[is_pushy].mean() > raises[~is_pushy].mean() > 0.5


def test_the_bolder_a_table_the_likelier_its_plain_players_and_the_shark_always_sits_in():
    seating = Seating.drawn(4000, 2, np.random.default_rng(0))
    assert (seating.is_shark.sum(axis=1) == 1).all()
    assert (seating.opponents[seating.boldness < 0.05] == SPARRING).mean() > 0.95
    boldest = seating.opponents[seating.boldness > 0.8]
    shares = [(boldest == kind).mean() for kind in (TIGHT, PUSHY)]
    assert shares == pytest.approx([0.36, 0.13], abs=0.04)


def test_a_saved_strategy_plays_as_the_shark_did_at_that_boldness():
    random = np.random.default_rng(0)
    seating = Seating(np.array([0.7]), np.array([SPARRING]), np.array([[False, True]]))
    turn = usual_tables(1, 2, 100).turn(np.zeros(1, int), np.ones(1, int))
    policy = Learner(turn.inputs.size + 2, random).network
    in_training = activations(policy, np.hstack([turn.inputs, seating.for_policy(turn)]))[-1]
    saved = activations(as_shark(policy, 0.7), turn.inputs)[-1]
    assert saved == pytest.approx(in_training, abs=1e-5)


def test_a_learner_fits_a_curve():
    random = np.random.default_rng(0)
    learner, inputs = Learner(2, random), random.normal(size=(200, 2)).astype(np.float32)
    curve = np.abs(inputs[:, :1]) * inputs[:, 1:] * np.ones(ACTIONS)
    for _ in range(100):
        values = activations(learner.network, inputs)
        learner.learn(values, curve - values[-1], 0.003)
    assert np.std(curve - activations(learner.average, inputs)[-1]) < 0.1 * curve.std()


def test_play_drops_rare_actions_and_huge_all_ins_but_not_a_bluff_that_is_spread_over_sizes():
    turn = usual_tables(2, 2, 100).turn(np.arange(2), np.ones(2, int))
    chances, expected = np.zeros((2, 2, ACTIONS))
    chances[0, [FOLD, CALL, MAX_RAISE]] = 0.02, 0.975, 0.005
    chances[1, CALL], chances[1, MIN_RAISE:] = 0.7, 0.05
    expected[:, CALL], expected[1, MIN_RAISE:MAX_RAISE] = (1, 0.7), 0.06
    assert pruned(chances, turn) == pytest.approx(expected / expected.sum(1, keepdims=True))


@pytest.mark.long
def test_a_seed_repeats_and_a_little_self_play_learns_to_call_an_all_in_with_aces_only(
    monkeypatch, tmp_path
):
    monkeypatch.setattr(self_play, "HEADS_UP_HANDS", 400)
    monkeypatch.setattr(self_play, "OTHER_HANDS", 150)

    def trained(sessions):
        trainer = self_play.SelfPlay(seed=1, boards=10)
        list(trainer.train(sessions))
        save(trainer.strategy(boldness=0), path := tmp_path / f"{len([*tmp_path.iterdir()])}.npz")
        return strategy(path)

    assert np.array_equal(trained(1)[3][0], trained(1)[3][0])
    tables, first = usual_tables(1, 2, 15), np.zeros(1, int)
    tables.act(first, first + 1, np.array([14.5]), np.array([False]))
    turn = tables.turn(first, first)
    chances = action_chances(trained(15)[0], hands.before_the_flop(), turn.inputs, turn.legal)
    assert chances[NAMES.index("AA"), CALL] > 0.8 > 0.2 > chances[NAMES.index("72o"), CALL]

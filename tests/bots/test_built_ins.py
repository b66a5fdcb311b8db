"""What holds for every built-in, and what sets each character apart."""

import subprocess
import sys
from functools import cache
from random import Random
from statistics import fmean

import pytest

from games.bots import BUILT_INS, Strategy, View, bot_for, play_game
from games.bots.chances import outs
from games.engine import ClassicRules, HoldemRules, Player, Rank, Stakes
from tests.support.arena import RULES
from tests.support.site import ROOT

BUBBLE = 60  # characters


class Watched(Strategy):
    """Notes each view with the answer to it. As at a live table, every turn has a new bot."""

    def __init__(self, name, rules, random, turns):
        self.name, self.rules, self.random, self.turns = name, rules, random, turns

    def act(self, view):
        bot = bot_for(self.rules, name=self.name)
        bot.random = self.random
        self.turns.append((self.name, view, bot.act(view)))
        return self.turns[-1][-1]


def turns_of_a_game(names, rules, money, random):
    turns = []
    players = [Player(seat, str(seat), each) for seat, each in enumerate(money, start=1)]
    game = rules.next_game(players, rules.shuffled_deck(random), number=1, last=None)
    bots = [Watched(name, rules, random, turns) for name in names]
    play_game(game, dict(enumerate(bots, start=1)))
    return turns


@pytest.mark.parametrize("is_holdem", [False, True])
def test_all_act_legally_and_say_why_at_any_table(is_holdem):
    random, seen = Random(1), set()
    for _ in range(150):
        stakes = random.choice([Stakes(), Stakes(5, 10, ante=1), Stakes(1, 1)])
        fixed_bet = random.choice([None, None, 1, 5])
        rules = HoldemRules(stakes) if is_holdem else ClassicRules(fixed_bet)
        seats = random.choice([2, 2, 3, 6, 10 if is_holdem else 23])
        money = random.choices([1, 2, 3, 7, 10, 30, 200, 200, 10**6], k=seats)
        names = random.choices(list(BUILT_INS), k=seats)
        for name, view, action in turns_of_a_game(names, rules, money, random):  # or it raises
            seen.add(name)
            assert 0 < len(action.reason) < BUBBLE, action
            assert name == "random" or action.kind != "fold" or "check" not in view.legal
            if name not in ("random", "maniac"):
                again = bot_for(rules, name=name).act(view)
                assert (again, again.reason) == (action, action.reason)
    assert seen == set(BUILT_INS)


@cache
def turns_of(name, kind):
    (rules, money), random = RULES[kind], Random(2)
    tables = [[name, "standard", "caller"], ["standard", "caller", name]] * 60
    games = [turns_of_a_game(names, rules, [money] * 3, random) for names in tables]
    return [(view, action) for turns in games for who, view, action in turns if who == name]


def is_big(view, action):
    return action.kind == "raise" or action.amount > (not view.is_holdem)


@pytest.mark.parametrize("kind", RULES)
class TestCharacters:
    def test_the_rock_plays_few_hands_and_never_bluffs(self, kind):
        turns = turns_of("rock", kind)
        at_a_price = [act for view, act in turns if view.round == 1 and "check" not in view.legal]
        assert fmean(action.kind == "fold" for action in at_a_price) > 0.65
        assert min(view.chance(1) for view, action in turns if is_big(view, action)) > 0.6

    def test_the_maniac_bets_big_with_bad_cards_and_never_folds(self, kind):
        turns = turns_of("maniac", kind)
        assert all(action.kind != "fold" for _, action in turns)
        assert fmean(is_big(*turn) for turn in turns if turn[0].rank == Rank.HIGH_CARD) > 0.6

    def test_the_dreamer_never_gives_up_a_draw(self, kind):
        turns = [turn for turn in turns_of("dreamer", kind) if turn[0].board]
        folded = [view for view, action in turns if action.kind == "fold"]
        assert folded
        assert not any(outs(view) for view in folded)
        assert sum(outs(view) > 0 for view, _ in turns) > 10

    def test_the_fox_hides_a_strong_hand_until_the_last_round(self, kind):
        strong = [turn for turn in turns_of("fox", kind) if turn[0].chance(1) > 0.8]
        assert {(len(turn[0].board) == 5, is_big(*turn)) for turn in strong} == {
            (False, False),
            (True, True),
        }


@pytest.mark.parametrize("kind", RULES)
@pytest.mark.parametrize("name", BUILT_INS)
def test_just_those_that_work_out_chances_are_marked_as_thinking(monkeypatch, name, kind):
    asked, turns = [], []
    monkeypatch.setattr(View, "chance", lambda view, opponents=None: asked.append(view) or 0.5)
    monkeypatch.setattr(
        "games.bots.shark.holdem.decide", lambda view: asked.append(view) or view.stay()
    )
    rules, money = RULES[kind]
    for seed in range(5):
        turns += turns_of_a_game([name, "caller"], rules, [money] * 2, Random(seed))
    assert {BUILT_INS[name].is_slow(view) for _, view, _ in turns} == {bool(asked)}


def test_importing_the_bots_does_not_import_numpy():
    code = "import sys, games.bots; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)

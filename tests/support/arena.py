"""The arena in this process, and bots written out as their authors would."""

from dataclasses import replace
from textwrap import dedent

from games.bots.arena.block import play_block
from games.bots.arena.entries import Entries
from games.bots.arena.match import Match
from games.bots.arena.scoreboard import Scoreboard
from games.bots.arena.sizes import Sizes
from games.bots.loading import find_strategy
from games.engine import ClassicRules, HoldemRules

RULES = {"classic": (ClassicRules(), 10), "holdem": (HoldemRules(), 200)}


def write_bot(folder, body, name="Bot"):
    """`body` is the class's. Its first line is the file's fourth."""
    path = folder / f"{name.lower()}.py"
    indented = "".join(f"    {line}\n" for line in dedent(body).strip().splitlines())
    head = f"import os, random, sys, time\nfrom games.bots import *\nclass {name}(Strategy):\n"
    path.write_text(head + indented, encoding="utf-8")
    return f"{path}:{name}"


def match_of(*strategies, rules="classic", seed=1, block=10, **more):
    rules, money = RULES.get(rules, (rules, 200))
    recipes = [find_strategy(typed, rules) for typed in strategies]
    return Match(recipes=recipes, rules=rules, money=money, seed=seed, block=block, **more)


def report_of(*strategies, deals=100, **settings):
    return report_from(match_of(*strategies, **settings), deals)


def league_of(*strategies, deals=100, block=None, seats=None, **settings):
    entries = Entries(strategies, ClassicRules(), is_league=True)
    match = replace(match_of(is_league=True, **settings), recipes=entries.recipes)
    return report_from(*Sizes(deals, block, seats).fit(match), entries.disqualified)


def report_from(match, deals, disqualified=()):
    scores = Scoreboard(match)
    for first in range(1, deals + 1, match.block):
        block = range(first, min(first + match.block, deals + 1))
        scores.add(play_block(match, block, is_first=first == 1))
    return scores.report(disqualified)

"""Every arrow in the teachers' class diagram is true of the code."""

import re
from collections.abc import Iterable

import pytest

from games import bots, engine
from games.engine import HoldemRules, Player, Table
from tests.support.site import ROOT

GUIDE = (ROOT / "docs/guides/teach-a-class.md").read_text("utf-8")
ARROWS = re.search(r"(?s)```mermaid\nclassDiagram\n(.*?)```", GUIDE)[1].splitlines()
CLASSES = vars(bots) | vars(engine)


def follow(owner, label):
    """What an attribute holds or a method returns, in a hand that has just been dealt."""
    rules, players = HoldemRules(), [Player(1, "North", 50), Player(2, "South", 50)]
    game = Table(rules, players).next_game(rules.shuffled_deck())
    while not game.to_act:
        game.advance()
    bot, player = bots.bot_for(rules, name="caller"), game.to_act
    objects = [Table(rules, players), game, rules, game.deck, player, bot]
    found = getattr(next(each for each in objects if isinstance(each, owner)), label.strip("()"))
    arguments = {
        "next_game()": [rules.shuffled_deck()],
        "view()": [],
        "hand()": [player.cards, ()],
        "act()": [bots.View.of(game)],
    }
    return found(*arguments[label]) if label.endswith("()") else found


@pytest.mark.parametrize("line", ARROWS, ids=str.strip)
def test_an_arrow(line):
    left, arrow, right, *label = line.replace(":", "").split()
    if arrow == "<|--":
        assert CLASSES[left] in CLASSES[right].__bases__
        return
    assert (arrow == "..>") == label[0].endswith("()")
    found = follow(CLASSES[left], label[0])
    is_many = isinstance(found, Iterable) and not isinstance(found, CLASSES[right])
    assert {isinstance(each, CLASSES[right]) for each in (found if is_many else [found])} == {True}


def test_no_kind_of_game_or_family_of_rules_is_missing():
    drawn = {tuple(line.split()) for line in ARROWS}
    for base in (engine.Game, engine.Rules):
        own = (each for each in base.__subclasses__() if each.__module__.startswith("games.engine"))
        assert {(base.__name__, "<|--", each.__name__) for each in own} <= drawn

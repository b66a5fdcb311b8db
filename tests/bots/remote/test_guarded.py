import subprocess
import sys

import pytest

from games.bots import Action, BotError, View
from games.bots.loading import Recipe
from games.bots.remote.guarded import GuardedBot
from games.engine import ActionKind, HoldemRules, parse_cards
from tests.support.site import PATIENCE, ROOT

LEGAL = {"fold": {}, "call": {"amount": 1}, "raise": {"min": 4, "max": 20}}
ROWS = ((2, 18, 2, 2, False), (1, 19, 1, 1, False))
VIEW = View(1, tuple(parse_cards("Ah Kd")), (), LEGAL, HoldemRules(), (), ROWS)


def bot_that(*lines, timeout=30):
    head = "import sys, time, games.bots\nclass Mine(games.bots.Strategy):\n def act(self, view):\n"
    source = head + "".join(f"  {line}\n" for line in lines)
    return GuardedBot(Recipe("mine.py:Mine", "Mine", "mine.py", source), HoldemRules(), timeout)


@pytest.mark.parametrize(
    ("line", "words", "where"),
    [
        ("return 1 / 0", "raised ZeroDivisionError", 4),
        ("sys.exit(0)", "raised SystemExit: 0", 4),
        ("raise GeneratorExit", "raised GeneratorExit", 4),
        ("view.fold()", "None is no action", 3),
        ("return view.check()", "it cannot check, only fold or call or raise", 3),
        ("return view.raise_to(3)", "the minimum raise is to $4", 3),
        ("return view.raise_to(4.0)", "whole dollars, not 4.0", 3),
        ("return view.call('one\\ntwo')", "a reason is one line", 3),
        ("view.legal['raise']['max'] = 99; return view.raise_to(99)", "cannot raise to $99", 3),
    ],
)
def test_a_fault_is_named_with_its_line(line, words, where):
    with pytest.raises(BotError) as fault:
        bot_that(line).act(VIEW)
    assert words in str(fault.value)
    assert fault.value.trace.splitlines()[1] == f'  File "mine.py", line {where}, in act'


@pytest.mark.parametrize(
    "lines",
    [
        ["while True: pass"],
        ["time.sleep(1000)"],
        ["import re; re.match('(a+)+$', 'a' * 99 + 'b')"],
        ["try: time.sleep(1000)", "except: return view.call()"],
    ],
)
def test_a_hang_is_interrupted_where_it_is(lines):
    with pytest.raises(BotError, match=r"did not answer within 0\.25 s") as fault:
        bot_that(*lines, timeout=0.25).act(VIEW)
    assert fault.value.trace.splitlines()[1] == '  File "mine.py", line 4, in act'


def test_a_file_that_hangs_as_it_loads():
    recipe = Recipe("mine.py:Mine", "Mine", "mine.py", "while True: pass")
    with pytest.raises(BotError, match="Mine did not load within") as fault:
        GuardedBot(recipe, HoldemRules(), 0.25)
    assert '"mine.py", line 1' in fault.value.trace


def test_a_hang_that_cannot_be_interrupted_ends_the_process():
    program = """
import itertools
from games.bots.remote import guarded
guarded.LAST_RESORT_SECONDS = 0.1
def endless(): sum(itertools.repeat(1))
guarded.call_within(0.1, endless)
"""
    command = [sys.executable, "-c", program]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert (run.returncode, "in endless" in run.stderr) == (1, True)


def test_a_legal_action_keeps_its_reason_and_prints_go_to_standard_error(capsys):
    action = bot_that("print('hmm')", "return view.call('cheap')").act(VIEW)
    assert (action, action.reason) == (Action(ActionKind.CALL, 1), "cheap")
    assert capsys.readouterr() == ("", "hmm\n")

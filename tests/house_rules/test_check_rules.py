"""`check_rules` passes sound rules, and finds each kind of fault that is planted for it."""

import re
import shlex

import pytest
from django.core.management import CommandError, call_command

from games.house_rules import checking
from tests.support.rules_files import EXAMPLES

OWN_GAME = """
    def new_game(self, players, deck, *, number, setup):
        return MyGame(players, deck, self, setup, number=number)
"""


def check(capsys, *arguments):
    call_command("check_rules", *map(str, arguments))
    return capsys.readouterr()


@pytest.mark.parametrize("games", [40, pytest.param(2000, marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_the_examples_pass(capsys, example, games):
    said = check(capsys, example, "--games", games).out
    assert int(re.search(rf"passed {games:,} games, with ([\d,]+) show", said)[1].replace(",", ""))


@pytest.mark.parametrize("base", ["ClassicRules", "HoldemRules"])
@pytest.mark.parametrize(
    "body",
    [
        "hole_cards, streets = 1, [Street('deal', 0)]",
        "hole_cards, streets = 5, [Street('deal', 0)]",
        "streets = [Street('a', 1), Street('b', 1), Street('c', 5)]",
        "hole_cards, deck = 3, ALL_CARDS[-12:]",
        "wild_cards = ALL_CARDS[:40]",
        "def winners(self, players): return iter(players)",
    ],
)
def test_odd_but_sound_rules_pass(file, capsys, base, body):
    assert "passed 15 games" in check(capsys, file.write(body, base), "--games", 15).out


@pytest.mark.parametrize(
    ("body", "game", "words"),
    [
        (
            "def winners(self, them):\n  them[0].money += len(them) == 4\n  return them",
            "",
            "line 3: money was made: the stacks are out by $1",
        ),
        (OWN_GAME, "def _award(self, number, shares): return []", "line 2: money was lost"),
        (
            OWN_GAME,
            "def _deal_street(self, still_in):\n"
            "      if len(self.rounds) == 3: self.deck = self.deck.again()\n"
            "      super()._deal_street(still_in)",
            "a card was dealt twice: the ",
        ),
        (
            "def bet_limits(self, player, round_):\n  player.show()\n  return 2, 4",
            "",
            "hidden cards were shown: everybody can see Player",
        ),
        (
            OWN_GAME,
            "def _end(self): return [each.show() for each in self.players] and super()._end()",
            "hidden cards were shown: everybody can see Player",
        ),
        (OWN_GAME, "def _end(self): self._award_next = list; return []", "the game never ends"),
        (OWN_GAME, "def act(self, action): return []", "not over after 10,000 turns"),
        (
            "def winners(self, players):\n  while True: pass",
            "",
            "line 4: still running after 1 seconds, so the game might never end",
        ),
        (
            "turns = __import__('itertools').count()\n"
            "def winners(self, players): return [players[next(self.turns) % 2]]",
            "",
            "the same cards and bets gave another result",
        ),
    ],
    ids=[
        *("money made", "money lost", "dealt twice", "shown", "shown after a fold"),
        *("no last step", "no last turn", "endless hook", "memory"),
    ],
)
def test_a_planted_fault_is_reported_with_a_game_that_repeats_it(
    file, capsys, monkeypatch, body, game, words
):
    if "while True" in body:
        monkeypatch.setattr(checking, "SECONDS_FOR_A_GAME", 1)
    after = game and f"class MyGame(HoldemGame):\n    {game}"
    with pytest.raises(CommandError, match=re.escape(words)) as first:
        check(capsys, file.write(body, after=after))
    *log, repeat = capsys.readouterr().out.splitlines()
    assert re.fullmatch(r"Player 1 starts with \d+: \w\w \w\w", log[1])

    file.path.write_text(file.path.read_text() + "\n# so that it is run anew\n")
    with pytest.raises(CommandError) as again:
        call_command(*shlex.split(repeat.removeprefix("To repeat it: pokersite ")))
    assert str(again.value) == str(first.value)


def test_a_misspelt_hook_is_pointed_out(file, capsys):
    typed = file.write("hole_card = 4\ndef winner(self, players): pass\ndef helper(self): pass")
    assert check(capsys, typed, "--games", 1).err.splitlines() == [
        "The game never uses hole_card. Did you mean hole_cards?",
        "The game never uses winner. Did you mean winners?",
    ]


def test_new_rules_pass_and_so_does_all_that_their_comment_suggests(tmp_path, capsys):
    call_command("new_rules", str(path := tmp_path / "red river.py"))
    _, *command = shlex.split(capsys.readouterr().out.splitlines()[1])
    assert check(capsys, *command[1:], "--games", 20).out.startswith("Red River passed")
    with pytest.raises(CommandError, match="exists already"):
        call_command("new_rules", str(path))

    start, suggested = path.read_text().split("from games.engine:\n")
    suggested = re.sub(r"(?m)^    # ?", "    ", suggested)
    path.write_text(f"from games.engine import Street, parse_cards\n{start}\n{suggested}")
    assert "passed" in check(capsys, path, "--games", 20).out

import shlex
from typing import Any

from django.core.management import CommandError, CommandParser

from games.engine import RulesError
from games.formats.names import printable
from games.house_rules import load_rules
from games.house_rules.checking import Trial, near_misses
from games.management import base
from games.management.base import whole_number, whole_number_between
from games.management.progress import with_progress
from games.plurals import counted

GAMES = 2000
MOST_GAMES = 10_000_000
MOST_LINES = 100


class Command(base.Command):
    help = (
        "Plays random games under house rules, and reports any money made or lost, card dealt "
        "twice, hidden card shown, or game that never ends."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        add, count = parser.add_argument, whole_number_between(1, MOST_GAMES)
        add("file", nargs="?", metavar="FILE", help="file.py, or file.py:Class if it has several")
        add("--rules", metavar="FILE", help="the same, as the other commands take it")
        add("--games", type=count, default=GAMES, metavar="N", help="how many (%(default)s)")
        add("--seed", type=whole_number, default=1, metavar="N", help="for other games (1)")
        add("--game", type=count, metavar="N", help="play only this game, and print it")

    def handle(self, *args: Any, **options: Any) -> None:
        if bool(options["file"]) == bool(options["rules"]):
            raise CommandError("name one file of house rules, such as my_rules.py", returncode=2)
        typed, seed, only = options["file"] or options["rules"], options["seed"], options["game"]
        variant = load_rules(typed)
        for name, hook in near_misses(variant):
            self.notify(f"The game never uses {name}. Did you mean {hook}?")
        numbers, showdowns = [only] if only else range(1, options["games"] + 1), 0
        for number in with_progress(iter(numbers), len(numbers)):
            trial = Trial(variant, seed, number)
            try:
                trial.play()
            except RulesError as error:
                self._print(trial, error.trace)
                again = ["check_rules", typed, "--seed", str(seed), "--game", str(number)]
                self.stdout.write(printable(f"To repeat it: pokersite {shlex.join(again)}"))
                raise CommandError(f"game {number}: {error}") from None
            showdowns += trial.had_showdown
        if only:
            self._print(trial)
        self.stdout.write(
            f"{variant.label} passed {counted(len(numbers), 'game')}, with "
            f"{counted(showdowns, 'showdown')}."
        )

    def _print(self, trial: Trial, trace: str = "") -> None:
        cut = ["..."] * (len(trial.log) > MOST_LINES)
        for line in (f"Game {trial.number}", *trial.log[:MOST_LINES], *cut, *trace.splitlines()):
            self.stdout.write(printable(line))

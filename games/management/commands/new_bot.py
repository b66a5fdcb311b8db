import shlex
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from games import bots
from games.formats.names import printable
from games.management import base
from games.management.starters import write_starter


class Command(base.Command):
    help = "Writes a bot that plays every game, for you to improve."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="such as my_bot.py, for a class MyBot")

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"])
        if path.suffix.lower() != ".py":
            raise CommandError(f"a bot's file ends in .py, as in my_bot.py, and {path} does not")
        name = write_starter(path, bots, taken=bots.__all__, usual="MyBot")
        self.stdout.write(printable(f"Wrote {path}. See how good it is:"))
        self.stdout.write(printable(f"  pokersite arena {shlex.quote(f'{path}:{name}')} standard"))

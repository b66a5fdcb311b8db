import shlex
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from games import engine, house_rules
from games.formats.names import printable
from games.house_rules.declaration import LONGEST_NAME
from games.management import base
from games.management.starters import write_starter


class Command(base.Command):
    help = "Writes house rules: a small game of poker for you to change."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="such as my_rules.py, for a class MyRules")

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"])
        if path.suffix.lower() != ".py":
            raise CommandError(f"their file ends in .py, as in my_rules.py, and {path} does not")
        if len(path.stem) > LONGEST_NAME:
            raise CommandError(f"name the file in at most {LONGEST_NAME} characters")
        name = write_starter(path, house_rules, taken=dir(engine), usual="MyRules")
        typed = shlex.quote(f"{path}:{name}")
        self.stdout.write(printable(f"Wrote {path}. Check it, watch bots play it, and host it:"))
        for command in ("check_rules", "play 3 2 --rules", "serve --rules"):
            self.stdout.write(printable(f"  pokersite {command} {typed}"))

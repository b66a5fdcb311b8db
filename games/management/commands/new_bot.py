import keyword
import re
import shlex
import unicodedata
from pathlib import Path
from string import Template
from typing import Any

from django.core.management import CommandError, CommandParser

from games import bots
from games.formats.names import printable
from games.management import base

STARTER = Path(bots.__file__).with_name("starter.py.txt")


class Command(base.Command):
    help = "Writes a bot that plays every game, for you to improve."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="such as my_bot.py, for a class MyBot")

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"])
        if path.suffix.lower() != ".py":
            raise CommandError(f"a bot's file ends in .py, as in my_bot.py, and {path} does not")
        name = _class_name(path.stem)
        source = Template(STARTER.read_text("utf-8")).substitute(name=name)
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(source)
        except FileExistsError:
            raise CommandError(f"{path} exists already. Choose another name") from None
        except OSError as error:
            raise CommandError(f"cannot write {path}: {error.strerror}") from None
        self.stdout.write(printable(f"Wrote {path}. See how good it is:"))
        self.stdout.write(printable(f"  pokersite arena {shlex.quote(f'{path}:{name}')} standard"))


def _class_name(stem: str) -> str:
    name = "".join(word[0].upper() + word[1:] for word in re.findall(r"[^\W_]+", stem))
    name = unicodedata.normalize("NFKC", name)  # as Python does
    is_usable = name.isidentifier() and not keyword.iskeyword(name) and name not in bots.__all__
    return name if is_usable else "MyBot"

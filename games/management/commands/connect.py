import signal
import sys
from argparse import ArgumentTypeError
from typing import Any, NoReturn

from django.core.management import CommandParser

from games.bots import BotError
from games.bots.remote.seat import SeatRequest
from games.bots.remote.session import play_at
from games.formats.names import clean_name, printable
from games.house_rules import offer_rules
from games.management import base
from games.management.base import add_fault_flags, add_house_rules_flag


class Command(base.Command):
    help = "Seats a bot at a table on any Pokersite server, and plays until the table ends."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("url", metavar="URL", help="the link of a table or a tournament")
        add("strategy", metavar="STRATEGY", help="file.py, file.py:Class, or a built-in bot's name")
        add("--name", type=_name, help="its name at the table (default: its file's or class's)")
        add("--seat", type=base.whole_number, metavar="N", help="default: the lowest that is free")
        add("--buy-in", type=base.amount, metavar="N", help="its dollars, in a cash game")
        add_house_rules_flag(parser, "lets the bot use the hooks of the table's house rules")
        add_fault_flags(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        for typed in options["rules"]:
            offer_rules(typed)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, _stop)
        try:
            play_at(
                options["url"],
                options["strategy"],
                SeatRequest(options["name"], options["seat"], options["buy_in"]),
                timeout=options["timeout"],
                fold_on_fault=options["fold_on_fault"],
                say=self._say,
                notify=lambda line: self.notify(printable(line)),
            )
        except BotError as error:
            self.print_trace(error)
            raise
        except _Stopped as stopped:
            sys.exit(128 + stopped.args[0])

    def _say(self, line: str) -> None:
        self.stdout.write(printable(line))
        self.stdout.flush()


class _Stopped(KeyboardInterrupt):
    """Carries the signal's number. The bot leaves its seat when this is raised."""


def _stop(number: int, _: object) -> NoReturn:
    raise _Stopped(number)


def _name(text: str) -> str:
    try:
        return clean_name(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None

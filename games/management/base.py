"""What this project's commands share."""

import gc
import math
import signal
from argparse import ArgumentTypeError, _ArgumentGroup
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from reprlib import repr as shortened
from threading import Event
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.bots import BotError
from games.engine import Amount
from games.formats.names import printable
from games.models import Table

BOT_TIMEOUT = 5
BOTS_DO_NOT_KNOW = "The built-in bots do not know house rules, so expect them to play badly."


class Command(BaseCommand):
    # Django's checks import every page, which would double the time that a command takes.
    requires_system_checks: list[str] = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, **kwargs)
        parser.error = _refuse  # type: ignore[method-assign]
        return parser

    def run_from_argv(self, argv: list[str]) -> None:
        gc.freeze()  # searching the loaded modules for garbage would only slow the exit
        # `--traceback` lets a CommandError through to `pokersite.run_command`, which reports it.
        super().run_from_argv([*argv[:2], "--traceback", *argv[2:]])

    def notify(self, message: str) -> None:
        """Writes to standard error, but not in red, since a notice is no error."""
        self.stderr.write(message, style_func=str)

    def print_trace(self, error: BotError) -> None:
        for line in error.trace.splitlines():
            self.notify(printable(line))


def _refuse(message: str) -> NoReturn:
    """Reports a bad argument in one line, where argparse would print its whole usage."""
    raise CommandError(f"{message.removeprefix('argument ')} (see --help)", returncode=2)


def whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"expected a whole number, not {shortened(text)}") from None


def amount(text: str) -> Amount:
    """Dollars, such as 20 or 0.25. The table refuses what is finer than its chip."""
    with suppress(ValueError):
        if math.isfinite(number := float(text)):
            return int(number) if number.is_integer() else number
    raise ArgumentTypeError(f"expected an amount such as 20 or 0.25, not {shortened(text)}")


def whole_number_between(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not least <= (number := whole_number(text)) <= most:
            raise ArgumentTypeError(f"expected {least:,} to {most:,}, not {shortened(number)}")
        return number

    return parse


def number_between(least: float, most: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        with suppress(ValueError):
            if least <= float(text) <= most:
                return float(text)
        raise ArgumentTypeError(f"expected {least:g} to {most:,.0f}, not {shortened(text)}")

    return parse


def add_fault_flags(parser: CommandParser) -> _ArgumentGroup:
    group = parser.add_argument_group("a bot that raises, acts illegally or hangs")
    group.add_argument(
        "--fold-on-fault", action="store_true", help="fold for it, count that, and play on"
    )
    group.add_argument(
        "--timeout",
        type=number_between(0.1, 86_400),
        default=BOT_TIMEOUT,
        metavar="SECONDS",
        help="the limit for one call to it (%(default)s)",
    )
    return group


def add_house_rules_flag(parser: CommandParser, purpose: str) -> None:
    words = f"{purpose} (may be repeated)"
    parser.add_argument("--rules", action="append", default=[], metavar="FILE.py:CLASS", help=words)


def require_table(table_id: str) -> None:
    if not (table_id.isascii() and Table.objects.filter(pk=table_id).exists()):
        raise CommandError(f"there is no table {shortened(table_id)}: its id is in /tables/ID/")


@contextmanager
def defer_ctrl_c() -> Iterator[Event]:
    """Ctrl-C only sets the event, so that a run can stop between games and save them."""
    stopped = Event()
    previous = signal.signal(signal.SIGINT, lambda *_: stopped.set())
    try:
        yield stopped
    finally:
        signal.signal(signal.SIGINT, previous)

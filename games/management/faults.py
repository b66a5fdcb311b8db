"""What the commands that run a user's bot share."""

from argparse import _ArgumentGroup

from django.core.management import CommandParser

from games.bots import BotError
from games.formats.names import printable
from games.management.base import Command, number_between

TIMEOUT = 5


def add_fault_flags(parser: CommandParser) -> _ArgumentGroup:
    group = parser.add_argument_group("a bot that raises, acts illegally or hangs")
    group.add_argument(
        "--fold-on-fault", action="store_true", help="fold for it, count that, and play on"
    )
    group.add_argument(
        "--timeout",
        type=number_between(0.1, 86_400),
        default=TIMEOUT,
        metavar="SECONDS",
        help="the limit for one call to it (%(default)s)",
    )
    return group


def tell_trace(command: Command, error: BotError) -> None:
    for line in error.trace.splitlines():
        command.notify(printable(line))

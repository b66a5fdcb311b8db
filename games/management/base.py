"""What this project's commands share."""

import gc
import signal
from argparse import ArgumentTypeError
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from reprlib import repr as shortened
from threading import Event
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandError, CommandParser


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
        gc.freeze()  # what is loaded stays, and searching it for garbage would slow the exit
        # `--traceback` lets a CommandError through to `pokersite.run_command`, which reports it.
        super().run_from_argv([*argv[:2], "--traceback", *argv[2:]])

    def notify(self, message: str) -> None:
        """Notices go to standard error, but are not errors and so not red."""
        self.stderr.write(message, style_func=str)


def _refuse(message: str) -> NoReturn:
    """One line, in place of argparse's whole usage."""
    raise CommandError(f"{message.removeprefix('argument ')} (see --help)", returncode=2)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"expected a whole number, not {shortened(text)}") from None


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


@contextmanager
def ctrl_c_noted() -> Iterator[Event]:
    """Lets a run stop where it chooses, so that nothing that it has done is lost."""
    stopped = Event()
    previous = signal.signal(signal.SIGINT, lambda *_: stopped.set())
    try:
        yield stopped
    finally:
        signal.signal(signal.SIGINT, previous)

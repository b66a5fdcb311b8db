"""What this project's commands share."""

from argparse import ArgumentTypeError
from reprlib import repr as shortened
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
        # `--traceback` lets a CommandError through to `pokersite.cli`, which reports all errors.
        super().run_from_argv([*argv[:2], "--traceback", *argv[2:]])

    def notify(self, message: str) -> None:
        """Notices go to standard error, but are not errors and so not red."""
        self.stderr.write(message, style_func=str)


def _refuse(message: str) -> NoReturn:
    """One line, in place of argparse's whole usage."""
    raise CommandError(f"{message.removeprefix('argument ')} (see --help)", returncode=2)


def whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ArgumentTypeError(f"expected a whole number, not {shortened(text)}") from None

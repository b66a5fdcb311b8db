"""Asks a person, or reads a pipe, for the numbers that `play` was not given."""

import sys
from argparse import ArgumentTypeError
from collections.abc import Iterator, Sequence

from django.core.management import CommandError

from games.management.base import whole_number
from games.management.plans import terminal_draft
from games.services.errors import InvalidError

QUESTIONS = {"n_player": "How many players (2 to 23)? ", "n_games": "How many games? "}
MAX_LINE_LENGTH = 1000


def ask_for(fields: Sequence[str]) -> dict[str, int]:
    if sys.stdin.isatty():
        return {field: _ask_person(field) for field in fields}
    words = _piped_words()
    return {field: _number(field, next(words, None)) for field in fields}


def _ask_person(field: str) -> int:
    while True:
        print(QUESTIONS[field], end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        try:
            return _number(field, line.strip() if line else None)
        except CommandError as error:
            if not line:
                raise
            print(error, file=sys.stderr)


def _piped_words() -> Iterator[str]:
    while line := sys.stdin.buffer.readline(MAX_LINE_LENGTH):
        yield from line.decode("utf-8-sig", "replace").replace(",", " ").split()


def _number(field: str, word: str | None) -> int:
    if word is None:
        raise CommandError(f"{field} is missing. Give both numbers, as in: pokersite play 6 10")
    try:
        number = whole_number(word)
        terminal_draft(**{field: number})  # refuses a number that is out of range
    except ArgumentTypeError as error:
        raise CommandError(f"{field}: {error}") from None
    except InvalidError as error:
        raise CommandError(error.message) from None
    return number

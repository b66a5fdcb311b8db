"""Checks on the values that people send. Each refuses with an InvalidError."""

from reprlib import repr as shortened

from games.formats.names import MAX_NAME_LENGTH, clean_text
from games.services.errors import InvalidError


def require_between(field: str, value: float, least: int, most: int) -> None:
    if not least <= value <= most:
        raise InvalidError(f"{field} must be from {least} to {most:,}, not {shortened(value)}")


def require_name(typed: str) -> str:
    return require_text(typed, noun="a name", longest=MAX_NAME_LENGTH)


def require_text(typed: str, *, noun: str, longest: int) -> str:
    try:
        return clean_text(typed, noun=noun, longest=longest)
    except ValueError as error:
        raise InvalidError(str(error)) from None

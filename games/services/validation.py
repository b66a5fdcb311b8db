"""Checks on the values that people send. Each refuses with an InvalidError."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from reprlib import repr as shortened

from games.engine import Amount, Chip, PokerError
from games.formats.names import clean_name, clean_text, is_reserved
from games.services.errors import InvalidError, SettingError


def require_between(field: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        found = shortened(value).removesuffix(".0")
        raise InvalidError(f"{field} must be from {least} to {most:,}, not {found}")


def require_chips(field: str, dollars: Amount, chip: Chip) -> int:
    try:
        return chip.chips(dollars)
    except PokerError as error:
        raise InvalidError(f"{field}: {error}") from None


def require_payouts(payouts: Sequence[float], *, most_places: int) -> list[float]:
    require_between("the number of payouts", len(payouts), 1, most_places)
    for each in payouts:
        require_between("a payout", each, 0.01, 100)
        if round(each, 2) != each:
            raise SettingError("payouts", f"a payout has at most two decimals, not {each}")
    if (total := round(sum(payouts), 2)) != 100:
        raise SettingError("payouts", f"the payouts must add up to 100%, not {total:g}%")
    if any(lower > higher for higher, lower in pairwise(payouts)):
        raise SettingError("payouts", "the payouts cannot give a place more than the one above it")
    return list(payouts)


def require_one_of(field: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        raise InvalidError(f"{field} must be {listed(known)}, not {shortened(value)}")


def listed(words: Collection[str]) -> str:
    """Such as "a, b or c"."""
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def require_name(typed: str) -> str:
    try:
        return clean_name(typed)
    except ValueError as error:
        raise InvalidError(str(error)) from None


def require_player_name(typed: str) -> str:
    name = require_name(typed)
    if is_reserved(name):
        raise InvalidError(f"“{name}” would pass for the admin or the host. Pick another name")
    return name


def require_text(typed: str, *, noun: str, longest: int) -> str:
    try:
        return clean_text(typed, noun=noun, longest=longest)
    except ValueError as error:
        raise InvalidError(str(error)) from None

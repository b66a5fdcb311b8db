"""The grid of levels in the form. static/js/tournament/level_editor.js draws it."""

from itertools import zip_longest
from typing import Any

from django import forms

from games.engine import DOLLAR, PokerError
from games.formats.money import parse_amount
from games.models.settings import MAX_MONEY
from games.services.tournaments.settings import MAX_LEVELS, MAX_SECONDS

COLUMNS = {
    "small_blind": "small blind",
    "big_blind": "big blind",
    "ante": "ante",
    "minutes": "minutes",
    "break_minutes": "break",
}
_MAY_BE_EMPTY = ("ante", "break_minutes")
_MOST_MINUTES = MAX_SECONDS // 60

TypedRow = dict[str, str]


class _Grid(forms.Widget):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[TypedRow]:
        """Rows that were left empty are dropped."""
        columns = (data.getlist(f"{name}_{column}") for column in COLUMNS)
        rows = zip_longest(*columns, fillvalue="")
        return [dict(zip(COLUMNS, row, strict=True)) for row in rows if "".join(row).strip()]


class LevelsField(forms.Field):
    """Gives levels as `draft_tournament` takes them."""

    widget = _Grid

    def clean(self, value: list[TypedRow]) -> list[dict[str, int]]:
        if not 1 <= len(value) <= MAX_LEVELS:
            raise forms.ValidationError(f"A tournament has from 1 to {MAX_LEVELS} levels.")
        return [_level(number, row) for number, row in enumerate(value, start=1)]


def _level(number: int, row: TypedRow) -> dict[str, int]:
    level = {column: _whole_number(number, column, row[column]) for column in COLUMNS}
    seconds, break_seconds = (60 * level.pop(each) for each in ("minutes", "break_minutes"))
    return level | {"seconds": seconds, "break_seconds": break_seconds}


def _whole_number(number: int, column: str, typed: str) -> int:
    least = int(column not in _MAY_BE_EMPTY)
    most = _MOST_MINUTES if column.endswith("minutes") else MAX_MONEY
    try:
        value = int(parse_amount(typed.strip() or "0", DOLLAR))
    except PokerError:
        value = -1
    if not least <= value <= most:
        what = f"Level {number}'s {COLUMNS[column]}"
        message = f"{what} must be a whole number from {least} to {most:,}."
        raise forms.ValidationError(message, params={"number": number, "column": column})
    return value

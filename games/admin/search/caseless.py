"""Lookups that ignore case in every alphabet.

Django's `icontains` leaves that to the database. SQLite knows only A to Z, and what PostgreSQL
knows depends on its locale. So these spell each letter's cases out in a pattern: `[Éé][Ll]`.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any

from django.db.models import CharField, Lookup

_END_OF_CASED_LETTERS = 0x20000


@CharField.register_lookup
class CaselessContains(Lookup):
    lookup_name = "caseless_contains"
    glob, regex = "*{}*", "{}"

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, values = self.process_lhs(compiler, connection)
        pattern = self._pattern(self.glob, lambda each: f"[{each}]" if each in "*?[" else each)
        sql = f"({column} LIKE %s AND {column} GLOB %s)"
        return sql, [*values, self._rough_pattern(), *values, pattern]

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, values = self.process_lhs(compiler, connection)
        sql = f"""({column} COLLATE "C" ILIKE %s ESCAPE '' AND {column} ~ %s)"""
        return sql, [*values, self._rough_pattern(), *values, self._pattern(self.regex, re.escape)]

    def _rough_pattern(self) -> str:
        """LIKE is several times quicker, and rules most rows out by the letters A to Z alone."""
        parts = (each if _cases().get(each, each).isascii() else "_" for each in self.rhs)
        return f"%{''.join(parts)}%"

    def _pattern(self, frame: str, escaped: Callable[[str], str]) -> str:
        cases = _cases()
        parts = (f"[{cases[each]}]" if each in cases else escaped(each) for each in self.rhs)
        return frame.format("".join(parts))


@CharField.register_lookup
class CaselessExact(CaselessContains):
    lookup_name = "caseless_exact"
    glob, regex = "{}", "^{}$"


@cache
def _cases() -> dict[str, str]:
    """For each letter that has cases, all of them. Greek's sigma has three."""
    groups: defaultdict[str, str] = defaultdict(str)
    for letter in map(chr, range(_END_OF_CASED_LETTERS)):
        if letter.lower() != letter.upper():
            groups[letter.upper().casefold().removesuffix("\N{COMBINING DOT ABOVE}")] += letter
    return {letter: group for group in groups.values() for letter in group}

"""Cuts a file into its hands before any TOML is read, so that a broken one spoils no other."""

import io
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import IO, Any

from games.engine import PokerError
from games.formats.text import NOT_TEXT, is_text, numbered_lines

MAX_FILE_MEGABYTES = 100
MAX_HAND_LENGTH = 100_000  # real ones take about 600 characters
MAX_DOTS = 2000  # tomllib's memory grows with the square of a dotted key's length

# The closing bracket may be missing: that is then the fault of its own hand alone.
_HEADING = re.compile(r"""\s*+\[\s*+([\w-]++|"[^"]*+"|'[^']*+')\s*+\]?\s*+(?:#.*+)?\s*+""")
_VARIANT = re.compile(r"""\s*+["']?variant\b""")
_LONG_QUOTES = re.compile("\"\"\"|'''")


class PhhError(PokerError):
    """A hand that cannot be read or played."""


@dataclass
class Section:
    name: str
    """Its heading in a file of many hands. Otherwise empty."""
    first_line: int
    length: int = 0
    _lines: list[str] = field(default_factory=list)

    def add(self, line: str) -> None:
        self.length += len(line)
        if self.length <= MAX_HAND_LENGTH:
            self._lines.append(line)

    @property
    def text(self) -> str:
        return "".join(self._lines)

    @property
    def is_blank(self) -> bool:
        is_whole = self.length <= MAX_HAND_LENGTH
        return is_whole and all(line.strip()[:1] in ("", "#") for line in self._lines)

    def fields(self) -> dict[str, Any]:
        text = self.text
        if not is_text(text):
            raise PhhError(NOT_TEXT)
        if self.length > MAX_HAND_LENGTH or text.count(".") > MAX_DOTS:
            raise PhhError(
                f"a hand has at most {MAX_HAND_LENGTH:,} characters and {MAX_DOTS:,} dots"
            )
        try:
            document = tomllib.loads(text, parse_float=Decimal)
        except tomllib.TOMLDecodeError as error:
            raise PhhError(f"this is not valid TOML: {self._placed_in_file(error)}") from None
        except (ArithmeticError, RecursionError, ValueError):
            raise PhhError("a number is too long, or the nesting too deep") from None
        return document.get(self.name, document) if self.name else document

    def _placed_in_file(self, error: Exception) -> str:
        def line_in_file(match: re.Match[str]) -> str:
            return f"at line {int(match[1]) + self.first_line - 1}"

        return re.sub(r"at line (\d+)", line_in_file, str(error)).replace("of document", "of hand")


def sections_of(file: IO[bytes]) -> Iterator[Section]:
    """The content decides whether a file holds one hand or many, and not its name."""
    if file.seek(0, io.SEEK_END) > MAX_FILE_MEGABYTES * 2**20:
        raise PhhError(f"a file has at most {MAX_FILE_MEGABYTES} MB")
    file.seek(0)
    section, is_single_hand, is_in_long_text = Section("", 1), False, False
    for number, line in numbered_lines(file, longest=MAX_HAND_LENGTH):
        heading = None if is_single_hand or is_in_long_text else _HEADING.fullmatch(line)
        if heading:
            if not section.is_blank:
                yield section
            section = Section(heading[1].strip("\"'"), number)
        elif not section.name and _VARIANT.match(line):
            is_single_hand = True
        elif len(_LONG_QUOTES.findall(line)) % 2 and not line.lstrip().startswith("#"):
            is_in_long_text = not is_in_long_text
        section.add(line)
    if section.is_blank:
        raise PhhError("the file has no hands")
    yield section

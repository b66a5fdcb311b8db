"""Splits a file into hands before parsing any TOML, so that a broken hand spoils no other."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import IO, Any

import tomli  # the standard library's parser, compiled, and so 2.5 times as fast

from games.formats.files import NOT_TEXT, is_text, numbered_lines
from games.formats.reading.hand import MAX_HAND_LENGTH, HistoryError

MAX_DOTS = 2000  # the parser's memory grows with the square of a dotted key's length
MAX_DEPTH = 50
MAX_BITS = 10_000  # Python refuses to print a number of over 4,300 digits
MAX_JOINS = 20  # of pieces into one hand, each of which may parse the hand again

# A heading with no closing bracket still starts a hand, so that only that hand is refused.
_HEADING = re.compile(r"""\s*+\[\s*+([\w-]++|"[^"]*+"|'[^']*+')\s*+\]?\s*+(?:#.*+)?\s*+""")
_VARIANT = re.compile(r"""\s*+["']?variant\b""")
_LONG_QUOTES = re.compile("\"\"\"|'''")


@dataclass
class Section:
    name: str
    """Its heading in a file of many hands. Otherwise empty."""
    first_line: int
    length: int = 0
    has_variant: bool = False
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

    @property
    def is_readable(self) -> bool:
        try:
            self.fields()
        except HistoryError:
            return False
        return True

    def fields(self) -> dict[str, Any]:
        text = self.text
        if not is_text(text):
            raise HistoryError(NOT_TEXT)
        if self.length > MAX_HAND_LENGTH or text.count(".") > MAX_DOTS:
            raise HistoryError(
                f"a hand has at most {MAX_HAND_LENGTH:,} characters and {MAX_DOTS:,} dots"
            )
        try:
            document = tomli.loads(text, parse_float=Decimal)
            _require_printable(document.values())
        except tomli.TOMLDecodeError as error:
            raise HistoryError(f"this is not valid TOML: {self._placed_in_file(error)}") from None
        except (ArithmeticError, RecursionError, ValueError):
            raise HistoryError("a number is too long, or the nesting too deep") from None
        under_heading = document.get(self.name) if self.name else None
        return under_heading if isinstance(under_heading, dict) else document

    def _placed_in_file(self, error: Exception) -> str:
        def line_in_file(match: re.Match[str]) -> str:
            return f"at line {int(match[1]) + self.first_line - 1}"

        return re.sub(r"at line (\d+)", line_in_file, str(error)).replace("of document", "of hand")


def _require_printable(parts: Iterable[Any], depth: int = 1) -> None:
    """Hexadecimal numbers and dotted keys get past the limits that the parser runs into."""
    if depth > MAX_DEPTH:
        raise ValueError
    for part in parts:
        if type(part) is int and part.bit_length() > MAX_BITS:
            raise ValueError
        if type(part) in (list, dict):
            _require_printable(part.values() if type(part) is dict else part, depth + 1)


def sections_of(file: IO[bytes]) -> Iterator[Section]:
    """The content decides whether a file holds one hand or many, and not its name."""
    pieces = (piece for piece in _pieces(file) if not piece.is_blank)
    section, joins = next(pieces, None), 0
    if section is None:
        raise HistoryError("the file has no hands")
    for piece in pieces:
        if joins < MAX_JOINS and _continues(section, piece):
            section.add(piece.text)
            joins += 1
        else:
            yield section
            section, joins = piece, 0
    yield section


def _pieces(file: IO[bytes]) -> Iterator[Section]:
    """Cuts at each heading, and at a second `variant`, as in .phh files joined end to end."""
    piece = Section("", 1)
    for number, line in numbered_lines(file, longest=MAX_HAND_LENGTH):
        heading, is_variant = _HEADING.fullmatch(line), bool(_VARIANT.match(line))
        if heading or (is_variant and piece.has_variant):
            yield piece
            piece = Section(heading[1].strip("\"'") if heading else f"line {number}", number)
        piece.has_variant |= is_variant
        piece.add(line)
    yield piece


def _continues(hand: Section, piece: Section) -> bool:
    """Whether a piece belongs to the hand before it, as a sub-table or within a long string."""
    if piece.has_variant or piece.length > MAX_HAND_LENGTH:
        return False
    if not (piece.name.isdigit() or "actions" in piece.text):
        return hand.has_variant
    return bool(_LONG_QUOTES.search(hand.text)) and not hand.is_readable

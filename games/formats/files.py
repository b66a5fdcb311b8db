"""Reads text files as people save them, and recognises files of other formats."""

import codecs
import io
import re
from collections.abc import Iterator
from typing import IO

NOT_TEXT = "this is not UTF-8 text; save the file as UTF-8"


def decoded(file: IO[bytes]) -> IO[str]:
    """Takes UTF-8 or UTF-16, and any line ending. Check each line with `is_text`."""
    # Windows PowerShell's `>` writes UTF-16.
    is_utf16 = file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    file.seek(0)
    return io.TextIOWrapper(file, "utf-16" if is_utf16 else "utf-8", "replace")


def numbered_lines(file: IO[bytes], *, longest: int) -> Iterator[tuple[int, str]]:
    """A line of more than `longest` characters comes in pieces, the first of them one too long."""
    text = decoded(file)
    number = 1
    while line := text.readline(longest + 1):
        # Files joined end to end have a byte-order mark on later lines too.
        yield number, line.lstrip("\ufeff")
        number += line.endswith("\n")


def is_text(line: str) -> bool:
    return "\ufffd" not in line and "\0" not in line


PHH = "a PHH file"
POKERSTARS = "a PokerStars hand history"
POKER_NOW = "a Poker Now log"
ZIP = "a zip archive"
GGPOKER = "a GGPoker hand history"
LEDGER = "a Poker Now ledger"
OPEN_HAND_HISTORY = "an Open Hand History file"
ANOTHER_ROOM = "another room's hand history"
OUR_JSON = "Pokersite's JSON export"
OUR_EXPORTS = (OUR_JSON, "Pokersite's CSV export", "a Pokersite transcript")
JSON = "a JSON file"

POKER_NOW_HEADER = r"(?=.{0,60}\bentry\b)(?=.{0,60}\border\b).{0,60}[,;\t|][\" ]*at\b"

_HEAD_BYTES = 16 * 1024
_BINARY = {
    rb"PK\x03\x04.*(\[Content_Types\]\.xml|opendocument|xl/|word/)": "an office document",
    rb"\xd0\xcf\x11\xe0|\{\\rtf": "an office document",
    rb"PK(\x03\x04|\x05\x06)": ZIP,
    rb"\x1f\x8b|BZh\d|\xfd7zXZ|7z\xbc\xaf|Rar!|\x28\xb5\x2f\xfd|.{257}ustar": "an archive",
    rb"%PDF-": "a PDF document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(heic|avif)": "a picture",
    rb"SQLite format 3": "a SQLite database",
}
# Each pattern must match at the start of a line. The first pattern that matches decides.
_TEXT = {
    r"""["']?(variant|actions|starting_stacks|blinds_or_straddles)["']? *=""": PHH,
    r"PokerStars .{0,20}(Hand|Game) #": POKERSTARS,
    r"Poker Hand #": GGPOKER,
    POKER_NOW_HEADER + r"|.{0,80}-- (starting|ending) hand #": POKER_NOW,
    r'"?player_nickname"?[,;\t]': LEDGER,
    r'(\{ *)?"ohh" *:': OPEN_HAND_HISTORY,
    r'\{"number": *\d+, *"(rules|board)":': OUR_JSON,
    r'"?table"?[,;\t]"?table_key': OUR_EXPORTS[1],
    r"-{6} (Initialization Game|Hand) \d": OUR_EXPORTS[2],
    r"\*\*\* (HOLE CARDS|PRE-FLOP|SUMMARY) |\*{5} .*Hand History": ANOTHER_ROOM,
    r"\A\s*<(!doctype html|html)": "a web page",
    r"\A\s*<[?a-z]": "an XML file",
    r'\A\s*(\[\s*)?\{\s*"': JSON,
}


def kind_of(file: IO[bytes]) -> str | None:
    """Such as "a zip archive". None if it is not known."""
    file.seek(0)
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    for magic, kind in _BINARY.items():
        if re.match(magic, head, re.DOTALL):
            return kind
    text = decoded(io.BytesIO(head)).read()
    for pattern, kind in _TEXT.items():
        if re.search(f"^[ \t\ufeff]*(?:{pattern})", text, re.MULTILINE | re.IGNORECASE):
            return kind
    return None

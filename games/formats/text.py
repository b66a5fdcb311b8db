"""Text files as people save them."""

import codecs
import io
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

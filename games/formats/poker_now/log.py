"""Puts a Poker Now log's rows back in order, whatever a spreadsheet or a join has done to them."""

import csv
import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from operator import attrgetter, itemgetter
from typing import NamedTuple

from games.formats.files import POKER_NOW_HEADER
from games.formats.reading.hand import HistoryError

MAX_LOG_LINES = 500_000  # a log is sorted in memory, and a long night has about 10,000

_COLUMNS = ["entry", "at", "order"]
_HEADER = re.compile(POKER_NOW_HEADER, re.IGNORECASE)
_JOINED_HEADER = re.compile(r"\ufeff?entry,at,order\s*$")
_EXACT = re.compile(r"\d{1,18}")
_ROUNDED = re.compile(r"\d[.,]?\d{0,15}E\+?\d\d", re.IGNORECASE)
_ROUNDING = 10**9  # Excel keeps six of the fifteen digits
_TICKS_A_SECOND = 100_000


class Row(NamedTuple):
    entry: str
    at: str
    order: int

    @property
    def time(self) -> datetime | None:
        """`order` counts time too, and serves if a spreadsheet has rewritten `at`."""
        try:
            at = datetime.fromisoformat(self.at)
        except ValueError:
            if not (self.order % _ROUNDING and 10**14 < self.order < 10**15):
                return None
            at = datetime.fromtimestamp(self.order / _TICKS_A_SECOND, UTC)
        if not 1900 <= at.year < 3000:
            return None
        return at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC)


def logs_in(lines: Iterable[str]) -> Iterator[list[Row]]:
    """Each log's rows, oldest first. A header in mid-file starts another log."""
    header, body = "", list[str]()
    for line in lines:
        joined = "order" in line and _JOINED_HEADER.search(line)
        if joined or (len(line) < 100 and "@" not in line and _HEADER.match(line)):
            start = joined.start() if joined and line[: joined.start()].strip(" ,") != "" else 0
            yield _in_order(_rows(header, [*body, line[:start]]))
            header, body = line[start:], []
        elif len(body) >= MAX_LOG_LINES:
            raise HistoryError(f"a Poker Now log has at most {MAX_LOG_LINES:,} lines")
        else:
            body.append(line)
    yield _in_order(_rows(header, body))


def _rows(header: str, body: list[str]) -> Iterator[Row]:
    """A row whose `order` is damaged keeps its place beside the row above it."""
    delimiter = max(",;\t|", key=(header or "".join(body[:20])).count)
    names = [name.strip('\ufeff" \n').lower() for name in header.split(delimiter)]
    places = [(names if {*_COLUMNS} <= {*names} else _COLUMNS).index(name) for name in _COLUMNS]
    pick, padding, order = itemgetter(*places), [""] * (max(places) + 1), 0
    try:
        for cells in csv.reader(body, delimiter=delimiter, skipinitialspace=True):
            entry, at, number = pick([*cells, *padding])
            order = _order(number.strip()) or order
            if entry := entry.strip():
                yield Row(entry, at.strip(), order)
    except csv.Error as error:
        raise HistoryError(f"this is not valid CSV: {error}") from None


def _order(text: str) -> int:
    if _EXACT.fullmatch(text):
        return int(text)
    if _ROUNDED.fullmatch(text):
        return int(float(text.replace(",", ".")))
    digits = re.sub(r"[.,]0{1,2}$|\D", "", text)  # as in 176,734,800,000,000.00
    return int(digits) if _EXACT.fullmatch(digits) else 0


def _in_order(written: Iterable[Row]) -> list[Row]:
    """Rows of equal `order` keep the file's, which is newest first unless somebody sorted it."""
    rows = list(written)
    ends = (next(filter(None, (row.time for row in each)), None) for each in (rows, rows[::-1]))
    top, bottom = ends
    if not (top and bottom and top < bottom):
        rows.reverse()
    rows.sort(key=attrgetter("order"))
    # Two copies of a log may have been pasted under one header.
    return list({row if row.order % _ROUNDING else n: row for n, row in enumerate(rows)}.values())

"""Tells a file's format from its content, and replays its hands. It may be a zip or a folder."""

import io
import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from charset_normalizer import from_bytes

from games.formats import files as kinds
from games.formats.files import kind_of
from games.formats.phh import reader as phh
from games.formats.poker_now import night as poker_now_night
from games.formats.poker_now import reader as poker_now
from games.formats.pokerstars import reader as pokerstars
from games.formats.reading.hand import MAX_HAND_LENGTH, HistoryError, Passage
from games.formats.reading.replay import Map, Replay, Unplayed, replay_all, unplayed, unreadable

MAX_FILE_MEGABYTES = 100
"""Also for all that a zip holds."""
MAX_ZIPPED_FILES = 5000
MAX_COMPRESSION = 100  # real histories shrink about tenfold
FORMATS_READ = "only PHH files, PokerStars text and Poker Now logs can be imported"

_UNKNOWN = f"this file's format is not known, and {FORMATS_READ}"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_SAMPLE_BYTES = 2**20
_HISTORIES = (
    *(kinds.PHH, kinds.POKERSTARS, kinds.POKER_NOW, kinds.ZIP),
    *(kinds.GGPOKER, kinds.LEDGER, kinds.OPEN_HAND_HISTORY, kinds.ANOTHER_ROOM),
)
_ADVICE = {
    kinds.LEDGER: ". Download the game's full log instead",
    kinds.ZIP: ". Unpack the zip that holds it",
    **dict.fromkeys(kinds.OUR_EXPORTS, ". Download the table as PHH instead"),
}
_ZIP_TROUBLE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


def replay_path(path: Path, run: Map = map) -> Iterator[Replay]:
    return replay_all(_hands_at(path), run)


def replay_file(file: IO[bytes], name: str) -> Iterator[Replay]:
    return replay_all(_hands_in(file, name))


def _hands_at(path: Path) -> Iterator[Unplayed]:
    is_folder, is_empty = path.is_dir(), True
    # macOS leaves a hidden `._day.phh` beside each file on a foreign disk.
    for each in sorted(filter(Path.is_file, path.rglob("[!.]*"))) if is_folder else [path]:
        try:
            with each.open("rb") as file:
                if not is_folder or _is_history(file, each):
                    is_empty = False
                    yield from _hands_in(file, str(each))
        except OSError as error:
            is_empty = False
            yield unreadable(str(each), f"cannot read the file: {error.strerror or error}")
    if is_empty:
        yield unreadable(str(path), f"the folder has no hand history, and {FORMATS_READ}")


def _hands_in(file: IO[bytes], name: str) -> Iterator[Unplayed]:
    if (size := file.seek(0, io.SEEK_END)) > MAX_FILE_MEGABYTES * 2**20:
        yield unreadable(name, f"a file has at most {MAX_FILE_MEGABYTES} MB")
    elif kind_of(file) != kinds.ZIP:
        yield from unplayed(_passages(file), name)
    else:
        try:
            yield from _hands_in_zip(ZipFile(file), name, size)
        except HistoryError as error:
            yield unreadable(name, str(error))
        except _ZIP_TROUBLE:
            yield unreadable(name, "the zip is damaged or cut short")


def unpacked_size(file: IO[bytes]) -> int:
    size = file.seek(0, io.SEEK_END)
    with suppress(*_ZIP_TROUBLE):
        return max(size, sum(member.file_size for member in ZipFile(file).infolist()))
    return size


def replay_source(text: str) -> Replay:
    """Replays the text that is stored with an imported game."""
    return next(replay_all(unplayed(_stored_passages(text), "source")))


def _stored_passages(text: str) -> Iterator[Passage]:
    if text.startswith("{"):
        try:
            logged = json.loads(text)
        except ValueError:
            raise HistoryError("this is not valid JSON") from None
        yield Passage("", text, partial(poker_now.read, logged))
    elif pokerstars.HEADING.match(text):
        yield Passage("", text, partial(pokerstars.read, text))
    else:
        yield from phh.passages(io.BytesIO(text.encode()))


def _is_history(file: IO[bytes], path: PurePath) -> bool:
    """Other files in a folder or a zip, such as notes and pictures, are passed over."""
    return path.suffix.lower() in (".phh", ".phhs") or kind_of(file) in _HISTORIES


def _hands_in_zip(archive: ZipFile, name: str, packed: int) -> Iterator[Unplayed]:
    is_empty = True
    for member in _members(archive, packed):
        source = f"{name}/{member.filename}"
        try:
            with archive.open(member) as file:
                if _is_history(file, PurePath(member.filename)):
                    is_empty = False
                    yield from unplayed(_passages(file), source)
        except _ZIP_TROUBLE:
            is_empty = False
            yield unreadable(source, "this file of the zip is damaged")
    if is_empty:
        raise HistoryError(f"the zip has no hand history, and {FORMATS_READ}")


def _members(archive: ZipFile, packed: int) -> list[ZipInfo]:
    """Goes by the sizes that the zip states, past which `zipfile` unpacks nothing."""
    members = archive.infolist()
    size = sum(each.file_size for each in members)
    if len(members) > MAX_ZIPPED_FILES or size > MAX_FILE_MEGABYTES * 2**20:
        raise HistoryError(
            f"a zip holds at most {MAX_ZIPPED_FILES:,} files and {MAX_FILE_MEGABYTES} MB"
        )
    if size > max(2**20, MAX_COMPRESSION * packed):
        raise HistoryError(f"a zip unpacks to at most {MAX_COMPRESSION} times its size")
    if any(each.flag_bits & 1 for each in members):
        raise HistoryError("the zip has a password. Unpack it first")
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in members):
        raise HistoryError("the zip uses an unusual compression. Unpack it first")
    shown = (each for each in members if not PurePath(each.filename).name.startswith("."))
    return sorted(shown, key=lambda each: each.filename)


def _passages(file: IO[bytes]) -> Iterator[Passage]:
    kind = kind_of(file)
    if kind == kinds.POKERSTARS:
        yield from pokerstars.passages(_lines(file))
    elif kind == kinds.POKER_NOW:
        yield from poker_now_night.passages(_lines(file))
    elif kind in (kinds.PHH, None):
        yield from phh.passages(file, if_unreadable="" if kind else _UNKNOWN)
    else:
        raise HistoryError(f"this is {kind}, and {FORMATS_READ}{_ADVICE.get(kind, '')}")


def _lines(file: IO[bytes]) -> Iterator[str]:
    """The encoding is told from the file's first lines, so that it need not fit in memory."""
    sample = file.read(_SAMPLE_BYTES).rpartition(b"\n")[0]
    if not (match := from_bytes(sample, cp_isolation=_ENCODINGS, threshold=1).best()):
        raise HistoryError(kinds.NOT_TEXT)
    file.seek(0)
    text = io.TextIOWrapper(file, match.encoding, "replace")
    return iter(partial(text.readline, MAX_HAND_LENGTH), "")

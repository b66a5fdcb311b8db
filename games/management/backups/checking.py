"""Checks a backup before it replaces anything. The backup itself is only read."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError

from games.management.backups.checksum import HEADER_SIZE, has_wrong_checksum
from games.management.backups.copying import open_sqlite
from games.management.database import migrate, update_old_data
from games.management.schema import Schema

_SQLITE = b"SQLite format 3\0"


def make_checked_copy(file: Path, draft: Path) -> None:
    """Copies the file to `draft`, checks the copy, and migrates it to this release."""
    header = _header_of(file)
    # A raw copy of a site's database has its latest commits in the write-ahead log beside it.
    log = Path(f"{file.resolve()}-wal")
    has_log = header[18] == 2 and log.is_file() and log.stat().st_size > 0
    if not has_log and file.stat().st_size < _size_in_header(header):
        raise CommandError(f"{file} is cut short: its end is missing")
    _copy({file: draft} | ({log: Path(f"{draft}-wal")} if has_log else {}))
    if damage := damage_in(draft):
        raise CommandError(f"{file} is damaged: {damage}")
    try:
        _bring_up_to_date(draft, file)
    except DatabaseError as error:
        raise CommandError(f"{file} cannot be used: {error}") from None


def damage_in(path: Path) -> str | None:
    if has_wrong_checksum(path):
        return "its checksum does not match"
    try:
        with closing(sqlite3.connect(path)) as database:
            (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                return str(verdict).splitlines()[-1]
            stray = database.execute("PRAGMA foreign_key_check").fetchone()
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        return str(error)
    return f"a row of {stray[0]} refers to one that {stray[2]} lacks" if stray else None


def _header_of(file: Path) -> bytes:
    if file.exists() and not file.is_file():
        raise CommandError(f"{file} is {'a folder' if file.is_dir() else 'no plain file'}")
    try:
        with file.open("rb") as content:
            header = content.read(HEADER_SIZE)
    except OSError as error:
        raise CommandError(f"cannot read {file}: {error.strerror}") from None
    if not header:
        raise CommandError(f"{file} is empty")
    if not header.startswith(_SQLITE):
        raise CommandError(f"{file} is not a backup: one is a SQLite file, and is not compressed")
    if len(header) < HEADER_SIZE:
        raise CommandError(f"{file} is cut short: its end is missing")
    return header


def _size_in_header(header: bytes) -> int:
    page_size, pages = int.from_bytes(header[16:18]), int.from_bytes(header[28:32])
    return pages * (65536 if page_size == 1 else page_size)


def _copy(copies: dict[Path, Path]) -> None:
    before = [each.stat().st_mtime_ns for each in copies]
    for original, copy in copies.items():
        shutil.copyfile(original, copy)
    if before != [each.stat().st_mtime_ns for each in copies]:
        raise CommandError(f"{next(iter(copies))} is in use. Copy it with `pokersite backup`.")


def _bring_up_to_date(draft: Path, file: Path) -> None:
    with open_sqlite(draft, "default") as database:  # migrations query the default database
        schema = Schema(database)
        if schema.is_empty:
            raise CommandError(f"{file} is not a backup: it is a database, but not Pokersite's")
        schema.require_known(str(file))
        if schema.is_behind:
            migrate(schema)
            update_old_data()
        for model in Schema(database).models():
            model._base_manager.first()  # fails if a table or a column is missing

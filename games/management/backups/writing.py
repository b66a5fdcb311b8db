"""Takes a backup. It only reads, from a snapshot, so no game waits for it."""

import os
import sqlite3
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction
from django.utils import timezone

from games.management.backups.checksum import add_checksum, sync
from games.management.backups.copying import copy_rows, open_sqlite
from games.management.data_folder import BACKUPS, make_data_folder
from games.management.schema import Schema
from games.selectors.reading import read_snapshot


class DamagedDatabaseError(CommandError):
    """SQLite cannot read the site's file."""


def dated_path(label: str = "pokersite", folder: Path | None = None) -> Path:
    """An unused file name, by default in the data folder's backups."""
    if folder is None:
        folder = make_data_folder() / BACKUPS
        folder.mkdir(mode=0o700, exist_ok=True)
    stem = f"{label}-{timezone.now():%Y-%m-%d-%H%M%S}"
    paths = (folder / f"{stem}{f'_{n}' if n > 1 else ''}.sqlite3" for n in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def back_up(path: Path) -> Path:
    """The file is private from its first byte, and gets its name only when it is whole."""
    _require_free(path)
    try:
        with tempfile.TemporaryDirectory(".partial", ".pokersite-", path.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            if connection.vendor == "sqlite":
                _from_sqlite(draft)
            else:
                _from_postgresql(draft)
            add_checksum(draft)
            _publish(draft, path)
    except OSError as error:
        raise CommandError(f"cannot write the backup {path}: {error.strerror}") from None
    except (sqlite3.Error, DatabaseError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            raise DamagedDatabaseError(f"the database is damaged: {error}") from None
        raise CommandError(f"cannot write the backup {path}: {first_line(error)}") from None
    return path


def first_line(error: Exception) -> str:
    """PostgreSQL's later lines quote the row, which may hold a deck."""
    return str(error).partition("\n")[0]


def _from_sqlite(draft: Path) -> None:
    with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as database:
        database.execute("VACUUM INTO ?", [str(draft.absolute())])


def _from_postgresql(draft: Path) -> None:
    with read_snapshot(), open_sqlite(draft) as backup:
        schema = Schema(connection)
        schema.require_known("the database")
        models: list[Any] = [schema.migration_model, *schema.models()]
        with backup.schema_editor() as editor:
            for model in models:
                if not model._meta.auto_created:  # a many-to-many table is made with its model
                    editor.create_model(model)
        with transaction.atomic(backup.alias):
            copy_rows(models, connection, backup)


def _publish(draft: Path, path: Path) -> None:
    try:
        path.hardlink_to(draft)  # unlike a rename, it never replaces a file
    except OSError:  # the name is taken, or this disk has no hard links
        _require_free(path)
        draft.rename(path)
    with suppress(OSError):  # not every system can sync a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)


def _require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise CommandError(f"{path} exists already. Choose another name, or delete it first.")

"""Gets the database ready for a command that needs it."""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.management import CommandError, call_command
from django.db import Error, connection
from filelock import FileLock

from games.management.data_folder import make_data_folder
from games.management.schema import Schema

# PostgreSQL's advisory locks. Every server holds the first for as long as it runs.
SERVERS_LOCK = 0x706F6B6572
SETUP_LOCK = 0x706F6B6573
OLDEST_SQLITE = (3, 35)  # the first with RETURNING


def prepare_database() -> None:
    """Creates the database if there is none, and migrates it if it is from an older release."""
    with setup_lock():
        schema = Schema(connection)
        schema.require_known("the database")
        if schema.is_behind:
            back_up_before_migrating(schema)
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
        correct_old_imports()


def correct_old_imports() -> None:
    """Each table takes one transaction, so after a kill the next start carries on."""
    from games.models import Table  # this module is imported before the models are ready

    for table in Table.objects.filter(needs_reading_again=True):
        from games.services.history.importing import reimport  # few starts need it

        print(f"Imported hands are being read again: {table.game_number:,}.", file=sys.stderr)
        reimport(table)


def back_up_before_migrating(schema: Schema) -> None:
    """Only SQLite: a PostgreSQL database may be far larger than this machine has room for."""
    if connection.vendor == "sqlite" and not schema.is_empty:
        from games.management.backups.writing import back_up, dated_path

        path = back_up(dated_path("before-migrating"))
        print(f"The database is about to be migrated. Its backup is {path}", file=sys.stderr)


@contextmanager
def setup_lock() -> Iterator[None]:
    """Lets one process at a time set the site up, whatever its data folder. It is reentrant."""
    with FileLock(make_data_folder() / "setup.lock", mode=0o600, is_singleton=True):
        if connection.vendor != "postgresql":
            _require_recent_sqlite()
            yield
            return
        while not try_advisory_lock(SETUP_LOCK):  # a wait within PostgreSQL could time out
            time.sleep(0.05)
        try:
            yield
        finally:
            release_advisory_lock(SETUP_LOCK)


def _require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = sqlite3.sqlite_version, ".".join(map(str, OLDEST_SQLITE))
        raise CommandError(
            f"this Python has SQLite {found}, and Pokersite needs {needed} or later. "
            "Install a newer Python, or use PostgreSQL with DATABASE_URL."
        )


def try_advisory_lock(key: int) -> bool:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [key])
        return bool(cursor.fetchone()[0])


def release_advisory_lock(key: int) -> None:
    with suppress(Error), connection.cursor() as cursor:  # a lost connection has released it
        cursor.execute("SELECT pg_advisory_unlock(%s)", [key])

"""Gets the database ready for a command that needs it."""

import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count

from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import Error, connection, transaction
from filelock import FileLock

from games.management.data_folder import make_data_folder
from games.management.progress import LONG_RUN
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
            migrate(schema)
        update_old_data()


def migrate(schema: Schema) -> None:
    """Names each migration on standard error, if the database is large enough to take a while."""
    is_slow = not schema.is_empty and apps.get_model("games.Game").objects.count() >= LONG_RUN
    call_command(
        "migrate", verbosity=int(is_slow), stdout=sys.stderr, interactive=False, skip_checks=True
    )


@contextmanager
def migration_transaction() -> Iterator[None]:
    """Makes a run of migrations all or nothing.

    Django records a migration that adds an index only after committing it. A kill between the two
    would leave a database that no later start can migrate.
    """
    with connection.constraint_checks_disabled(), transaction.atomic():  # SQLite needs this order
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                # PostgreSQL cannot alter a table that has deferred checks waiting.
                cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
                cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield


def update_old_data() -> None:
    """What migrations leave to be done, since it needs the engine.

    Each table takes one transaction, so after a kill the next start carries on.
    """
    _correct_old_imports()
    _count_old_stats()


def _count_old_stats() -> None:
    from games.models import Table, Tally  # this module is imported before the models are ready

    outdated = Tally.objects.filter(by_position__isnull=True).values("table")
    if not (sizes := dict(Table.objects.filter(pk__in=outdated).values_list("pk", "game_number"))):
        return
    from games.services.history.tallies import count_again  # few starts need it

    total, done = sum(sizes.values()), 0
    for table_id in sizes:
        with transaction.atomic():
            for counted in count_again(table_id):
                if (done := done + counted) % LONG_RUN < counted:
                    print(f"Counted the stats of {done:,} of {total:,} hands.", file=sys.stderr)


def _correct_old_imports() -> None:
    from games.models import Table  # this module is imported before the models are ready

    marked = Table.objects.filter(needs_reading_again=True)
    if not (sizes := dict(marked.values_list("pk", "game_number"))):
        return
    from games.services.history.reimporting import reimport  # few starts need it

    total, counter = sum(sizes.values()), count(1)
    print(f"Imported hands are being read again: {total:,}.", file=sys.stderr)

    def show_progress() -> None:
        if (done := next(counter)) % LONG_RUN == 0:
            print(f"Read {done:,} of {total:,} hands.", file=sys.stderr)

    for table_id in sizes:
        reimport(marked.get(pk=table_id), after_each_hand=show_progress)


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

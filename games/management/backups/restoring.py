"""Puts a backup in the place of the site's database, in one transaction."""

import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, connection, transaction
from filelock import FileLock, Timeout

from games.management.backups.checking import make_checked_copy
from games.management.backups.copying import copy_rows, open_sqlite
from games.management.backups.writing import DamagedDatabaseError, back_up, dated_path, first_line
from games.management.data_folder import make_data_folder
from games.management.database import (
    SERVERS_LOCK,
    prepare_database,
    release_advisory_lock,
    setup_lock,
    try_advisory_lock,
)
from games.management.schema import Schema
from games.models import Server
from games.services.servers import DEAD_AFTER

Notify = Callable[[str], None]


def restore(file: Path, notify: Notify) -> None:
    backups = dated_path().parent
    with (
        _no_server(),
        tempfile.TemporaryDirectory(".partial", ".pokersite-", backups) as folder,
    ):
        draft = Path(folder, "draft")
        make_checked_copy(file, draft)
        with setup_lock():
            replace = _replace_sqlite if connection.vendor == "sqlite" else _replace_postgresql
            try:
                replace(draft, notify)
            except (sqlite3.Error, DatabaseError, ValueError) as error:
                raise CommandError(f"nothing was restored: {first_line(error)}") from None


@contextmanager
def _no_server() -> Iterator[None]:
    """Refuses if a server is running, and keeps one from starting meanwhile."""
    refusal = CommandError("a Pokersite server is using the database. Stop every server first.")
    with ExitStack() as held:
        try:
            held.enter_context(FileLock(make_data_folder() / "server.lock", timeout=0, mode=0o600))
        except Timeout:
            raise refusal from None
        if connection.vendor == "postgresql":
            if not try_advisory_lock(SERVERS_LOCK):
                raise refusal
            held.callback(release_advisory_lock, SERVERS_LOCK)
            if _hears_a_heartbeat():
                raise refusal
        yield


def _hears_a_heartbeat() -> bool:
    """Finds a server that lost its lock when PostgreSQL restarted, and is still running."""
    if Server._meta.db_table not in connection.introspection.table_names():
        return False
    heartbeats = Server.objects.values_list("pk", "heartbeat_at")
    before, give_up = set(heartbeats), time.monotonic() + DEAD_AFTER.total_seconds()
    while before and time.monotonic() < give_up:
        time.sleep(0.1)
        if set(heartbeats.all()) - before:
            return True
    return False


def _replace_sqlite(draft: Path, notify: Notify) -> None:
    live = Path(connection.settings_dict["NAME"]).resolve()
    connection.close()
    try:
        if live.stat().st_size:
            _keep_a_backup(notify)
    except DamagedDatabaseError:
        kept = dated_path("damaged")
        for ending in ("-wal", "-shm", ""):
            if (path := Path(f"{live}{ending}")).exists():
                path.rename(f"{kept}{ending}")
        live.touch(mode=0o600)
        notify(f"The database was damaged. It is kept as {kept}")
    # A rename would leave the old write-ahead log beside the new file, so SQLite does the copy.
    with closing(sqlite3.connect(draft)) as source, closing(sqlite3.connect(live, 20)) as target:
        target.execute("PRAGMA fullfsync=ON")
        source.backup(target, progress=_give_up_if_locked)


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    """Python's `backup` would otherwise retry for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("another program is writing to the database")


def _replace_postgresql(draft: Path, notify: Notify) -> None:
    if not Schema(connection).is_empty:
        _keep_a_backup(notify)
    prepare_database()
    models = Schema(connection).models()
    tables = ", ".join(connection.ops.quote_name(model._meta.db_table) for model in models)
    with open_sqlite(draft) as backup, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET LOCAL statement_timeout = 0")
        cursor.execute(f"TRUNCATE {tables} RESTART IDENTITY")
        copy_rows(models, backup, connection)
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        cursor.execute(f"ANALYZE {tables}")


def _keep_a_backup(notify: Notify) -> None:
    notify(f"What the database held is kept in {back_up(dated_path('before-restoring'))}")

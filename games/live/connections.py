"""Shares out a server's PostgreSQL connections: a small pool, and one for the dealer alone."""

from typing import TYPE_CHECKING

from django.db import connection

if TYPE_CHECKING:
    from psycopg_pool import ConnectionPool

SECONDS_TO_WAIT_IN_OUTAGE = 0.25


def connect_as_dealer() -> "ConnectionPool | None":
    """Makes this thread connect by itself, so that it never queues. Returns the pool, if any."""
    pool, options = getattr(connection, "pool", None), connection.settings_dict["OPTIONS"]
    if pool:
        options = options | {"pool": None}
    elif connection.vendor == "sqlite":  # or a batch's savepoints would make a temporary file
        options = options | {"init_command": f"{options['init_command']}; PRAGMA temp_store=MEMORY"}
    connection.settings_dict = connection.settings_dict | {"OPTIONS": options}
    return pool


def release_connection() -> None:
    """Call it before a page waits for other work, which may need the pool. A query reconnects."""
    if getattr(connection, "pool", None):
        connection.close()


def set_pool_timeout(*, is_database_down: bool) -> None:
    """A busy pool is worth waiting for, but the pool cannot tell that from a dead database."""
    if pool := getattr(connection, "pool", None):
        usual = connection.settings_dict["OPTIONS"]["pool"]["timeout"]
        pool.timeout = SECONDS_TO_WAIT_IN_OUTAGE if is_database_down else usual

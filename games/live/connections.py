"""Shares out a server's PostgreSQL connections: a small pool, and one for the dealer alone."""

from typing import TYPE_CHECKING

from django.db import connection

if TYPE_CHECKING:
    from psycopg_pool import ConnectionPool


def leave_pool() -> "ConnectionPool | None":
    """Makes this thread connect by itself, so that it never queues. Returns the pool, if any."""
    if pool := getattr(connection, "pool", None):
        shared = connection.settings_dict
        connection.settings_dict = shared | {"OPTIONS": shared["OPTIONS"] | {"pool": None}}
    return pool


def release_connection() -> None:
    """Call it before a page waits for other work, which may need the pool. A query reconnects."""
    if getattr(connection, "pool", None):
        connection.close()

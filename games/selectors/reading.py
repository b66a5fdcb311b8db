"""Loads a table for a page or a new socket, without holding up the dealer."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

from games.services.tables.state import TableState, load_table

_BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


def read_table(table_id: str) -> TableState:
    with one_moment():
        return load_table(table_id)


@contextmanager
def one_moment() -> Iterator[None]:
    """Lets several queries see one state. `atomic()` would queue for SQLite's write lock."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")

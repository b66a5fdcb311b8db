"""Reads that do not hold up the dealer: they take no write lock, and leave no cursor open."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from games.services.tables.state import TableState, load_table

_BEGIN = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


def read_table(table_id: str) -> TableState:
    with read_snapshot():
        return load_table(table_id)


@contextmanager
def read_snapshot() -> Iterator[None]:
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


def pages_of(rows: QuerySet[Any], key: str, *columns: str, size: int) -> Iterator[list[Any]]:
    """Yields lists of `(key, *columns)`, in flat memory. `key` must be unique, and orders them."""
    values = rows.order_by(key).values_list(key, *columns)
    page = list(values[:size])
    while page:
        yield page
        page = list(values.filter(**{f"{key}__gt": page[-1][0]})[:size])

"""Copies every model's rows between SQLite and PostgreSQL as they are, a page at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.models import AutoField, Model
from django.db.utils import ConnectionHandler

from games.selectors.reading import pages_of

ROWS_PER_PAGE = 1000


@contextmanager
def open_sqlite(path: Path, alias: str = "backup") -> Iterator[Database]:
    """Lets Django use a SQLite file. As "default", it replaces the site's database meanwhile."""
    chosen = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    database = ConnectionHandler({"default": {}} | {alias: chosen})[alias]
    replaced = connections[alias] if alias == "default" else None
    connections[alias] = database
    try:
        with database.cursor() as cursor:
            cursor.execute("PRAGMA synchronous=OFF")  # a draft need not survive a crash
        yield database
    finally:
        database.close()
        del connections[alias]
        if replaced:
            connections[alias] = replaced


def copy_rows(models: Sequence[type[Model]], source: Database, target: Database) -> None:
    """The target's tables must be empty. Call it in a transaction, which defers foreign keys."""
    for model in models:
        key = model._meta.pk
        fields = [key, *(each for each in model._meta.concrete_fields if each is not key)]
        rows = model._base_manager.using(source.alias)
        for page in pages_of(rows, *(each.attname for each in fields), size=ROWS_PER_PAGE):
            values = [
                [
                    field.get_db_prep_save(value, target)
                    for field, value in zip(fields, row, strict=True)
                ]
                for row in page
            ]
            _insert(target, model._meta.db_table, [str(each.column) for each in fields], values)
        if isinstance(key, AutoField):
            # Deleted rows' ids must not be reused: links and sessions may still name them.
            table, column = model._meta.db_table, str(key.column)
            highest = rows.order_by("-pk").values_list("pk", flat=True).first() or 0
            if last := max(highest, _last_id(source, table, column)):
                _set_last_id(target, table, column, last)


def _insert(target: Database, table: str, columns: list[str], rows: list[list[Any]]) -> None:
    quote = target.ops.quote_name
    into = f"{quote(table)} ({', '.join(map(quote, columns))})"
    with target.cursor() as cursor:
        if target.vendor == "sqlite":
            marks = ", ".join(["%s"] * len(columns))
            cursor.executemany(f"INSERT INTO {into} VALUES ({marks})", rows)
            return
        with target.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def _last_id(source: Database, table: str, column: str) -> int:
    with source.cursor() as cursor:
        if source.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(query, [table, column])
        return int(cursor.fetchone()[0] or 0)


def _set_last_id(target: Database, table: str, column: str, last: int) -> None:
    with target.cursor() as cursor:
        if target.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
        else:
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [table, column, last])

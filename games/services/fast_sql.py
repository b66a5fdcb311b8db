"""Fast SQL for the dealer's steps: each statement is built once, and goes straight to the driver.

These functions store what `save` would, but send no signals and fill in no `auto_now` field.
"""

import json
from collections.abc import Callable, Iterable, Sequence, Sized
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models

# The drivers accept values of these types unconverted, except in a JSON field.
_PLAIN = {int, str, bool, float, type(None), datetime}

_Row = TypeVar("_Row", bound=models.Model)
Fields = tuple["models.Field[Any, Any]", ...]


def execute(sql: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Placeholders are written `%s`. Pass any time in the result through `read_time`."""
    database = connections[DEFAULT_DB_ALIAS]
    if not database.in_atomic_block:
        database.ensure_connection()
    if database.vendor == "sqlite":
        values = [_as_text(each) if type(each) is datetime else each for each in values]
    with database.wrap_database_errors:
        if database.queries_logged or database.execute_wrappers:  # let Django record the query
            (cursor := database.cursor()).execute(sql, values)
        else:
            cursor = database.connection.execute(_as_sent(sql, database.vendor), values)
        return cursor.fetchall() if cursor.description else []


def select(model: type[_Row], clauses: str, *values: object) -> list[_Row]:
    sql, readers = _selection(model)
    rows = []
    for stored in map(list, execute(f"{sql} {clauses}", values)):
        for place, read in readers:
            stored[place] = None if stored[place] is None else read(stored[place])
        rows.append(model.from_db(DEFAULT_DB_ALIAS, (), stored))
    return rows


def insert(rows: Sequence[models.Model]) -> None:
    """Inserts rows of one model, and sets their ids."""
    if not rows:
        return
    sql, fields = _insertion(type(rows[0]), len(rows))
    ids = execute(sql, [value for row in rows for value in _values(row, fields)])
    for row, (new_id,) in zip(rows, sorted(ids), strict=True):
        row.pk, row._state.adding, row._state.db = new_id, False, DEFAULT_DB_ALIAS


def update(row: models.Model, names: Iterable[str], **where: object) -> bool:
    """Writes the named fields, by the row's id or by `where`. Returns whether a row matched."""
    where = where or {"id": row.pk}
    sql, fields = _update(type(row), tuple(names), tuple(where))
    return bool(execute(sql, [*_values(row, fields), *where.values()]))


def copy_of(row: _Row) -> _Row:
    """Faster than `copy.copy`, but shares the original's cache of related rows."""
    same = object.__new__(type(row))
    same.__dict__ = row.__dict__.copy()
    return same


def read_time(stored: datetime | None) -> datetime | None:
    """SQLite returns times without a time zone."""
    return stored and (stored if stored.tzinfo else stored.replace(tzinfo=UTC))


def row_lock(option: str = "") -> str:
    """The clause that locks the selected rows. On SQLite a transaction locks the whole file."""
    has_row_locks = connections[DEFAULT_DB_ALIAS].features.has_select_for_update
    return f"FOR NO KEY UPDATE {option}" if has_row_locks else ""


def placeholders(values: Sized) -> str:
    return ", ".join(["%s"] * len(values))


def _as_text(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(" ").removesuffix("+00:00")


@lru_cache(maxsize=256)
def _as_sent(sql: str, vendor: str) -> str:
    return sql.replace("%s", "?") if vendor == "sqlite" else sql


def _values(row: models.Model, fields: Fields) -> list[object]:
    values = [getattr(row, field.attname) for field in fields]
    for place, field in enumerate(fields):
        if type(values[place]) not in _PLAIN or type(field) is models.JSONField:
            values[place] = field.get_db_prep_save(values[place], connections[DEFAULT_DB_ALIAS])
    return values


@cache
def _selection(model: type[models.Model]) -> tuple[str, list[tuple[int, Callable[[Any], object]]]]:
    fields = model._meta.concrete_fields
    by_kind: dict[type, Callable[[Any], object]] = {
        models.DateTimeField: read_time,
        models.JSONField: json.loads,
    }
    readers = [(n, by_kind[type(each)]) for n, each in enumerate(fields) if type(each) in by_kind]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {columns} FROM {model._meta.db_table}", readers


@cache
def _insertion(model: type[models.Model], n_rows: int) -> tuple[str, Fields]:
    fields = tuple(field for field in model._meta.concrete_fields if not field.primary_key)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = ", ".join([f"({placeholders(fields)})"] * n_rows)
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES {rows} RETURNING id", fields


@cache
def _update(
    model: type[models.Model], names: tuple[str, ...], conditions: tuple[str, ...]
) -> tuple[str, Fields]:
    known = {
        name: each for each in model._meta.concrete_fields for name in (each.name, each.attname)
    }
    fields = tuple(known[name] for name in names)
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    where = " AND ".join(f'"{known[name].column}" = %s' for name in conditions)
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE {where} RETURNING id", fields

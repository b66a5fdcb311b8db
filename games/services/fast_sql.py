"""Fast SQL for the dealer and for imports: each statement is built once, and goes to the driver.

These functions store what `save` would, but send no signals and fill in no `auto_now` field.
"""

import json
from collections.abc import Callable, Iterable, Sequence, Sized
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

# The drivers accept values of these types unconverted, except in a JSON field.
_PLAIN = {int, str, bytes, bool, float, type(None), datetime}

ROWS_PER_INSERT = 100

_Row = TypeVar("_Row", bound=models.Model)
Readers = list[tuple[str, Callable[[Any], object]]]


class Fields:
    """The fields that a statement writes."""

    def __init__(self, each: Iterable["models.Field[Any, Any]"]) -> None:
        self.each = list(each)
        self.names = [field.attname for field in self.each]
        self.has_json = models.JSONField in map(type, self.each)


def execute(sql: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
    """Placeholders are written `%s`. Pass any time in the result through `read_time`."""
    return _run(sql, values)[0]


def select(
    model: type[_Row], clauses: str, *values: object, defer: tuple[str, ...] = ()
) -> list[_Row]:
    sql, names, readers = _selection(model, defer)
    rows = []
    for stored in execute(f"{sql} {clauses}", values):
        row, state = object.__new__(model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        row.__dict__ = fields = dict(zip(names, stored, strict=True), _state=state)
        for name, read in readers:
            fields[name] = None if fields[name] is None else read(fields[name])
        rows.append(row)
    return rows


def fetch_related(rows: Sequence[models.Model], name: str, model: type[models.Model]) -> None:
    """For rows from `select`, what `prefetch_related` does with the foreign key `name`."""
    if ids := [vars(row)[f"{name}_id"] for row in rows]:
        distinct = set(ids)
        related = select(model, f"WHERE id IN ({placeholders(distinct)})", *distinct)
        by_id = {each.pk: each for each in related}
        for row, related_id in zip(rows, ids, strict=True):
            row._state.fields_cache[name] = by_id[related_id]


def new_row(model: type[_Row], **values: object) -> _Row:
    """An unsaved row, as `model(**values)` makes it. Name a foreign key by its id: `seat_id`."""
    constants, makers = _defaults(model)
    row = object.__new__(model)
    row.__dict__ = {**constants, **{name: make() for name, make in makers}, **values}
    return row


def insert(rows: Sequence[models.Model]) -> None:
    """Inserts rows of one model, and sets their ids."""
    for start in range(0, len(rows), ROWS_PER_INSERT):
        some = rows[start : start + ROWS_PER_INSERT]
        sql, fields = _insertion(type(some[0]), len(some))
        ids = execute(sql, _values(some, fields))
        for row, (new_id,) in zip(some, sorted(ids), strict=True):
            vars(row)["id"], row._state.adding, row._state.db = new_id, False, DEFAULT_DB_ALIAS


def update(row: models.Model, names: Iterable[str], **where: object) -> bool:
    """Writes the named fields, by the row's id or by `where`. Returns whether a row matched."""
    where = where or {"id": row.pk}
    sql, fields = _update(type(row), tuple(names), tuple(where))
    return _run(sql, [*_values([row], fields), *where.values()])[1] > 0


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


def _run(sql: str, values: Sequence[Any]) -> tuple[list[tuple[Any, ...]], int]:
    """Returns the rows that a statement gives, and how many it changed."""
    database = connections[DEFAULT_DB_ALIAS]
    if not database.in_atomic_block:
        database.ensure_connection()
    if database.vendor == "sqlite" and datetime in map(type, values):
        values = [_as_text(each) if type(each) is datetime else each for each in values]
    cursor: Any
    with database.wrap_database_errors:
        if database.force_debug_cursor or database.execute_wrappers:  # let Django record the query
            (cursor := database.cursor()).execute(sql, values)
        elif database.vendor == "sqlite":
            cursor = database.connection.execute(_for_sqlite(sql), values)
        else:  # Django's cursor writes the values into the SQL, which then cannot be prepared
            import psycopg  # only the `cluster` extra has it

            cursor = psycopg.Cursor(database.connection).execute(sql, values)
        return cursor.fetchall() if cursor.description else [], cursor.rowcount


@lru_cache(maxsize=16)  # a batch's steps share their times
def _as_text(time: datetime) -> str:
    return time.astimezone(UTC).isoformat(" ").removesuffix("+00:00")


@lru_cache(maxsize=256)
def _for_sqlite(sql: str) -> str:
    return sql.replace("%s", "?")


def _values(rows: Sequence[models.Model], fields: Fields) -> list[object]:
    values = [row[name] for row in map(vars, rows) for name in fields.names]
    if fields.has_json or not _PLAIN.issuperset(map(type, values)):
        database, width = connections[DEFAULT_DB_ALIAS], len(fields.names)
        for place, field in enumerate(fields.each):
            column = values[place::width]
            if type(field) is models.JSONField or not _PLAIN.issuperset(map(type, column)):
                values[place::width] = [field.get_db_prep_save(each, database) for each in column]
    return values


@cache
def _defaults(
    model: type[models.Model],
) -> tuple[dict[str, object], list[tuple[str, Callable[[], object]]]]:
    """Those that rows can share, and the functions that make the others."""
    fields = model._meta.concrete_fields
    made = [each for each in fields if each.has_default() and callable(each.default)]
    constants = {each.attname: each.get_default() for each in fields if each not in made}
    return constants, [("_state", ModelState), *((each.attname, each.default) for each in made)]


@cache
def _selection(model: type[models.Model], defer: tuple[str, ...]) -> tuple[str, list[str], Readers]:
    fields = [each for each in model._meta.concrete_fields if each.name not in defer]
    by_kind: dict[type, Callable[[Any], object]] = {
        models.DateTimeField: read_time,
        models.JSONField: json.loads,
    }
    readers = [(each.attname, by_kind[type(each)]) for each in fields if type(each) in by_kind]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    return f"SELECT {columns} FROM {model._meta.db_table}", [f.attname for f in fields], readers


@cache
def _insertion(model: type[models.Model], n_rows: int) -> tuple[str, Fields]:
    fields = tuple(field for field in model._meta.concrete_fields if not field.primary_key)
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = ", ".join([f"({placeholders(fields)})"] * n_rows)
    sql = f"INSERT INTO {model._meta.db_table} ({columns}) VALUES {rows} RETURNING id"
    return sql, Fields(fields)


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
    return f"UPDATE {model._meta.db_table} SET {changes} WHERE {where}", Fields(fields)

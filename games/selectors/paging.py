"""Reads any number of rows in flat memory, with no cursor left open in between."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet


def pages_of(rows: QuerySet[Any], key: str, *columns: str, size: int) -> Iterator[list[Any]]:
    """Lists of `(key, *columns)`, in the order of `key`, which must be unique."""
    values = rows.order_by(key).values_list(key, *columns)
    page = list(values[:size])
    while page:
        yield page
        page = list(values.filter(**{f"{key}__gt": page[-1][0]})[:size])

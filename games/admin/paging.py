from dataclasses import dataclass
from typing import Any, Self

from django.db.models import QuerySet

PAGE_SIZE = 50


@dataclass(frozen=True)
class Page:
    """A page of a list. It knows whether another follows, but not how many: counting is slow."""

    result_list: list[Any]
    number: int = 1
    has_next: bool = False

    @classmethod
    def of(cls, rows: QuerySet[Any], *, found: QuerySet[Any], number: int) -> Self:
        """`found` says which of the rows are listed, and in what order."""
        start = (number - 1) * PAGE_SIZE
        # An index alone can often find the ids, so no row is read only to be passed over.
        ids = list(found.values_list("pk", flat=True)[start : start + PAGE_SIZE + 1])
        loaded = rows.order_by().in_bulk(ids[:PAGE_SIZE])
        return cls([loaded[pk] for pk in ids if pk in loaded], number, len(ids) > PAGE_SIZE)

    @property
    def first(self) -> int:
        return (self.number - 1) * PAGE_SIZE + 1

    @property
    def last(self) -> int:
        return self.first + len(self.result_list) - 1

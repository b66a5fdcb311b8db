"""The filters beside the list of games."""

from typing import Any

from django.contrib import admin
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Game, Table
from games.models.game import RANK_CHOICES
from games.selectors.viewers import ADMIN_SEES_WINNING_HAND

TABLES_OFFERED = 10


class TableFilter(admin.SimpleListFilter):
    """Offers the latest tables. An older one's page links here with its own id."""

    title = "table"
    parameter_name = "table"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        tables = list(Table.objects.order_by("-created_at")[:TABLES_OFFERED])
        tables += Table.objects.filter(pk=self.value()).exclude(pk__in=[each.pk for each in tables])
        return [(table.pk, f"{table.name} ({table.pk[:4]})") for table in tables]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return queryset.filter(table=self.value()) if self.value() else queryset


class DateFilter(admin.DateFieldListFilter):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.title = "date"
        # Every listed game has a date, so "No date" and "Has date" are no use.
        self.links = tuple(link for link in self.links if self.lookup_kwarg_isnull not in link[1])


class WinningHandFilter(admin.SimpleListFilter):
    title = "winning hand"
    parameter_name = "winning_hand"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [*((str(rank), label) for rank, label in RANK_CHOICES), ("none", "No winner")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        choice = self.value()
        if choice is None:
            return queryset
        if choice not in dict(self.lookup_choices):
            raise IncorrectLookupParameters
        if choice == "none":
            # An imported game can have a winner whose hand is unknown.
            return queryset.filter(winning_rank=None).exclude(hands__has_won=True)
        return queryset.filter(ADMIN_SEES_WINNING_HAND, winning_rank=int(choice))

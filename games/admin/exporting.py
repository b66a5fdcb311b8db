"""Downloads of the rows that are ticked in a list, or of all that its filters find."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import permission_required
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from games.admin.search.filters import Filters, GameFilters, TableFilters
from games.models import Game, Table
from games.selectors.history.games import finished_games, record_for_admin
from games.services.errors import InvalidError, RefusedError
from games.web.history.downloads import download
from games.web.nulls import without_nulls


@permission_required("games.view_game", raise_exception=True)
def export_games(request: HttpRequest) -> HttpResponseBase:
    try:
        return _download(request, _selection(request, GameFilters, finished_games()))
    except RefusedError as refusal:
        return _refuse(request, refusal, "game")


@permission_required(["games.view_table", "games.view_game"], raise_exception=True)
def export_tables(request: HttpRequest) -> HttpResponseBase:
    try:
        tables = _selection(request, TableFilters, Table.objects.all())
        # An export runs this query for each table, and `table__in` would list all every time.
        is_chosen = Exists(tables.filter(pk=OuterRef("table")))
        return _download(request, finished_games().filter(is_chosen))
    except RefusedError as refusal:
        return _refuse(request, refusal, "table")


def _selection(request: HttpRequest, filters: type[Filters], rows: QuerySet[Any]) -> QuerySet[Any]:
    if "all" in request.GET:
        form = filters(_filters_in(request))
        if not form.is_valid():
            raise InvalidError("Nothing was exported, because a filter is wrong.")
        return form.apply(rows).order_by()
    if not (ticked := [without_nulls(each) for each in request.GET.getlist("id")]):
        raise InvalidError("Tick some rows first, or export all.")
    try:
        return rows.filter(pk__in=[rows.model._meta.pk.clean(pk, None) for pk in ticked])
    except ValidationError as error:
        raise InvalidError(
            f"Nothing was exported, because an id is wrong: {error.messages[0]}"
        ) from None


def _download(request: HttpRequest, games: QuerySet[Game]) -> HttpResponseBase:
    if not games.exists():
        raise InvalidError("The selection has no finished hand to export.")
    return download(games, request.GET.get("format", ""), seen=record_for_admin, filename="games")


def _refuse(request: HttpRequest, refusal: RefusedError, model: str) -> HttpResponseBase:
    messages.error(request, refusal.message)
    return redirect(reverse(f"admin:games_{model}_changelist", query=_filters_in(request)))


def _filters_in(request: HttpRequest) -> QueryDict:
    query = request.GET.copy()
    for name in ("format", "id", "all"):
        query.pop(name, None)
    return query

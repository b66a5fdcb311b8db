"""The lobby and the table page."""

from django.core.paginator import Paginator
from django.db import DatabaseError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.engine import Rank
from games.live.dealer import dealer
from games.models import Table
from games.selectors import lobby as lobby_tables
from games.selectors.table_view import read_view
from games.services.errors import UnknownTableError
from games.services.guests import ensure_session_guest, guest_by_session
from games.services.hosting import SPEEDS, open_table
from games.services.table_settings import TableSettings
from games.services.tables import settings_like
from games.web.forms import NewTableForm

TABLES_PER_PAGE = 12


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST) if request.method == "POST" else NewTableForm()
    if form.is_valid():
        return _open_and_show(request, form.settings())
    context = {
        "form": form,
        "demo": lobby_tables.demo_table(),
        "running": _page_of(lobby_tables.running_tables(), request.GET.get("running")),
        "finished": _page_of(lobby_tables.finished_tables(), request.GET.get("finished")),
    }
    return render(request, "games/lobby.html", context, status=400 if form.is_bound else 200)


@never_cache
@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        view = read_view(table_id)
    except UnknownTableError:
        raise Http404 from None
    guest = guest_by_session(request.session)
    context = {
        "view": view,
        "table": view["table"],
        "is_host": guest is not None and guest.hosted_tables.filter(pk=table_id).exists(),
        "is_scripted": any(seat["strategy"] == "script" for seat in view["table"]["seats"]),
        "speeds": SPEEDS,
        "rank_names": [rank.label for rank in Rank],
    }
    return render(request, "games/table.html", context)


@require_POST
def play_again(request: HttpRequest, table_id: str) -> HttpResponse:
    return _open_and_show(request, settings_like(get_object_or_404(Table, pk=table_id)))


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        Table.objects.exists()
    except DatabaseError:
        return JsonResponse({"status": "the database cannot be read"}, status=503)
    if not dealer.is_running:
        return JsonResponse({"status": "the dealer is not running"}, status=503)
    return JsonResponse({"status": "ok"})


def _open_and_show(request: HttpRequest, settings: TableSettings) -> HttpResponse:
    host = ensure_session_guest(request.session)
    opened = open_table(settings=settings, host=host, now=timezone.now())
    dealer.wake()
    return redirect(opened)


def _page_of(tables: QuerySet[Table], number: str | None) -> dict[str, object]:
    page = Paginator(tables, TABLES_PER_PAGE).get_page(number)
    return {"page": page, "listings": [lobby_tables.listing(each) for each in page]}

"""The lobby, and the pages that open a table."""

from functools import partial

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.bots import BUILT_INS
from games.live.dealer.loop import dealer
from games.live.site_time import site_time
from games.models import Player, Table
from games.models.settings import SETTINGS
from games.selectors.clubs.overview import memberships_of
from games.selectors.players.belongings import needs_recovery_link
from games.selectors.tables import lobby as lobby_tables
from games.selectors.tournaments.lobby import own_games, own_listings
from games.services.errors import InvalidError, RefusedError
from games.services.players.guests import guest_by_session
from games.services.tables import quick_start, rematch
from games.services.tables.settings import Draft, draft_like
from games.web import quotas
from games.web.tables.new_table_form import NewTableForm

TABLES_PER_PAGE = 6
OWN_LISTINGS = 3
"""The clubs and tables that a small phone has room for above the ways in."""
LAST_TABLE = "last_table"
"""The session's key for the answers with which this browser last made a table."""


@never_cache
@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    guest = guest_by_session(request.session)
    memberships = list(memberships_of(guest)) if guest else []
    n_clubs = min(len(memberships), OWN_LISTINGS - 1)
    context = {
        "guest": guest,
        "offers_recovery": guest and needs_recovery_link(guest),
        "practice_games": quick_start.practice_games(),
        "levels": quick_start.LEVELS,
        "memberships": memberships[:n_clubs],
        "older_memberships": memberships[n_clubs:],
        "demo": lobby_tables.demo_table(),
        "yours": guest and _own_page(guest, OWN_LISTINGS - n_clubs, request.GET.get("yours")),
        "running": _page_of(lobby_tables.running_tables(), request.GET.get("running")),
        "finished": _page_of(lobby_tables.finished_tables(), request.GET.get("finished")),
    }
    return render(request, "games/lobby.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = NewTableForm(request.POST)
    else:
        form = NewTableForm(
            initial=None if "fresh" in request.GET else request.session.get(LAST_TABLE)
        )
    if form.is_valid():
        response = open_and_show(request, form.draft)
        request.session[LAST_TABLE] = form.answers_to_remember()
        return response
    context = {"form": form, "built_ins": BUILT_INS}
    return render(request, "games/new_table.html", context, status=400 if form.is_bound else 200)


@require_POST
def play_against_bots(request: HttpRequest) -> HttpResponse:
    rules = request.POST.get("rules") or SETTINGS["rules"].default
    try:
        draft = quick_start.against_bots(rules, request.POST.get("level", "medium"))
    except InvalidError as refusal:
        return _refuse(request, "That game cannot be played here", refusal, status=400)
    return open_and_show(request, draft, seat_host=True)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def play_again(request: HttpRequest, table_id: str) -> HttpResponse:
    """A GET says whether to offer the button, for a page that was open when the table ended."""
    old, guest = get_object_or_404(Table, pk=table_id), guest_by_session(request.session)
    viewer, seats = guest.pk if guest else None, old.seats.all()
    if request.method != "POST":
        return JsonResponse({"allowed": rematch.may_play_again(old, seats, viewer)})
    if old.is_from_arena or old.is_imported:
        return redirect(old.arena_run if old.is_from_arena else old)
    if not rematch.is_for_people(old, seats):
        try:
            draft = draft_like(old, seats)
        except InvalidError as refusal:
            return _refuse(request, "That game cannot be played here", refusal, old.pk, status=400)
        return open_and_show(request, draft)
    try:
        latest = rematch.latest_table(old, seats, viewer)
    except RefusedError as refusal:
        return _refuse(request, "You cannot join their next table", refusal, old.pk, status=403)
    had_seat = old.seats.filter(player=guest).exists()
    if latest.is_finished:
        open_next = partial(
            rematch.open_successor,
            table_id=latest.pk,
            player=quotas.session_guest(request),
            takes_seat=had_seat,
            now=site_time.now(),
        )
        try:
            latest = quotas.counted_table(request, open_next)
        except InvalidError as refusal:  # its house rules may be gone
            return _refuse(request, "That game cannot be played here", refusal, old.pk, status=400)
    # The page sits down over its socket, so that friends who are there already see it.
    return _show(latest, "#sit" if had_seat else "")


def open_and_show(request: HttpRequest, draft: Draft, *, seat_host: bool = False) -> HttpResponse:
    def open_table() -> Table:
        host, now = quotas.session_guest(request), site_time.now()
        return quick_start.open_table(draft=draft, host=host, now=now, seat_host=seat_host)

    make = partial(quotas.counted_table, request, open_table)
    if "csrfmiddlewaretoken" not in request.POST:
        return _show(make())
    # Each copy of a page has its own CSRF token, so only a double tap sends the very same form.
    form = f"{request.path}?{request.POST.urlencode()}"
    return _show(quick_start.open_once(form, request.session, site_time.now(), make))


def _refuse(
    request: HttpRequest, heading: str, refusal: RefusedError, table_id: str = "", *, status: int
) -> HttpResponse:
    context = {"heading": heading, "explanation": refusal.message, "table_id": table_id}
    return render(request, "errors/refused.html", context, status=status)


def _show(opened: Table, fragment: str = "") -> HttpResponse:
    dealer.wake()
    return redirect(opened.get_absolute_url() + fragment)


def _own_page(guest: Player, size: int, number: str | None) -> dict[str, object]:
    page = Paginator(own_games(guest), size).get_page(number)
    return {"page": page, "listings": own_listings(page)}


def _page_of(tables: QuerySet[Table], number: str | None) -> dict[str, object]:
    page = Paginator(tables, TABLES_PER_PAGE).get_page(number)
    return {"page": page, "listings": [lobby_tables.listing(each) for each in page]}

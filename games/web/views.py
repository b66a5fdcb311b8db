"""The lobby and the table page."""

from functools import partial

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.bots import BUILT_INS
from games.live.dealer.loop import dealer
from games.live.site_time import site_time
from games.live.sockets.arrivals import read_or_report
from games.models import Table
from games.models.chat import MAX_CHAT_LENGTH
from games.models.settings import SETTINGS
from games.selectors.play.odds import odds_message, open_matchup
from games.selectors.play.table_view import view_of
from games.selectors.players.visibility import may_watch
from games.selectors.tables import lobby as lobby_tables
from games.selectors.tables.invite_links import qr_code, site_address
from games.services.errors import BrokenTableError, InvalidError, RefusedError, UnknownTableError
from games.services.players.guests import chosen_name, guest_by_session
from games.services.tables import quick_start, rematch
from games.services.tables.hosting import SPEEDS
from games.services.tables.settings import Draft, draft_like
from games.web import history, quotas
from games.web.forms import NewTableForm

TABLES_PER_PAGE = 12
OWN_TABLES_PER_PAGE = 3


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request.POST) if request.method == "POST" else NewTableForm()
    if form.is_valid():
        return _open_and_show(request, form.draft)
    guest = guest_by_session(request.session)
    context = {
        "form": form,
        "built_ins": BUILT_INS,
        "guest": guest,
        "demo": lobby_tables.demo_table(),
        "yours": guest
        and _page_of(lobby_tables.tables_of(guest), request.GET.get("yours"), OWN_TABLES_PER_PAGE),
        "running": _page_of(lobby_tables.running_tables(), request.GET.get("running")),
        "finished": _page_of(lobby_tables.finished_tables(), request.GET.get("finished")),
    }
    return render(request, "games/lobby.html", context, status=400 if form.is_bound else 200)


@never_cache
@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        state = read_or_report(table_id)
    except UnknownTableError:
        raise Http404 from None
    except BrokenTableError:
        return render(request, "errors/table_failed.html", status=409)
    if state.row.is_imported or state.row.is_from_arena:
        return history.games(request, table_id)  # such a table was never live
    # A socket cannot set a cookie, so anybody who might sit down gets theirs here.
    might_sit = not (state.row.is_finished or state.row.is_demo)
    guest = quotas.session_guest(request) if might_sit else guest_by_session(request.session)
    viewer = guest.pk if guest else None
    view, matchup = view_of(state, viewer), may_watch(state, viewer) and open_matchup(state)
    context = {
        "view": view | {"now": site_time.now().timestamp()},
        "odds": odds_message(state.row.game_number, matchup) if matchup else None,
        "table": view["table"],
        "name": chosen_name(guest) if guest else "",
        "is_scripted": any(seat.strategy == "script" for seat in state.seats.values()),
        "has_clock": sum(seat.is_built_in for seat in state.seats.values()) < state.row.n_player,
        "may_play_again": rematch.may_play_again(state.row, state.everybody, viewer),
        "built_ins": BUILT_INS,
        "speeds": SPEEDS,
        "rules": state.row.engine_rules(),
        "game_name": state.row.game_name,
        "has_buy_in_range": len(set(state.row.buy_in_range)) > 1,
        "max_chat_length": MAX_CHAT_LENGTH,
    }
    return render(request, "games/table.html", context)


@never_cache
@require_safe
def invite(request: HttpRequest, table_id: str) -> HttpResponse:
    address = site_address(request.get_host())
    url = address.origin + get_object_or_404(Table, pk=table_id).get_absolute_url()
    return JsonResponse({"url": url, "qr": qr_code(url), "reach": address.reach})


@require_POST
def play_against_bots(request: HttpRequest) -> HttpResponse:
    try:
        draft = quick_start.against_bots(request.POST.get("rules") or SETTINGS["rules"].default)
    except InvalidError as refusal:
        return _refuse(request, "That game cannot be played here", refusal, status=400)
    return _open_and_show(request, draft, seat_host=True)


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
        return _open_and_show(request, draft)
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
        latest = quotas.counted_table(request, open_next)
    # The page sits down over its socket, so that friends who are there already see it.
    return _show(latest, "#sit" if had_seat else "")


def _open_and_show(request: HttpRequest, draft: Draft, *, seat_host: bool = False) -> HttpResponse:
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


def _page_of(
    tables: QuerySet[Table], number: str | None, size: int = TABLES_PER_PAGE
) -> dict[str, object]:
    page = Paginator(tables, size).get_page(number)
    return {"page": page, "listings": [lobby_tables.listing(each) for each in page]}

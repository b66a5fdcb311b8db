"""Setting a tournament up, its live page, and its clock for a television."""

import re
from contextlib import suppress
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.formats.record import Json
from games.live.dealer.loop import dealer
from games.live.dealer.orders import give
from games.live.site_time import site_time
from games.live.updates.tournament_feed import PLAYERS_LISTED
from games.models import Player, Tournament
from games.models.players.chat import MAX_CHAT_LENGTH
from games.selectors.tables.invite_links import invitation
from games.selectors.tournaments import results
from games.selectors.tournaments.view import Snapshot, read_tournament
from games.services.errors import RefusedError, UnknownTournamentError
from games.services.players.guests import chosen_name, guest_by_session
from games.services.tables.quick_start import submission
from games.services.tournaments import entries, rematch
from games.services.tournaments.creation import create_tournament
from games.services.tournaments.settings import Draft
from games.web import quotas
from games.web.tables.previews import is_for_a_preview, preview_of_tournament
from games.web.tournaments.form import NewTournamentForm

# The link leads a player to their seat. But whoever comes from one of these pages, such as their
# own table, wants the tournament's page.
_INSIDE = re.compile(r"/(tables|tournaments|admin)/")
LAST_TOURNAMENT = "last_tournament"
"""The session's key for the answers with which this browser last made a tournament."""


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_tournament(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        form = NewTournamentForm(request.POST)
    else:
        last = None if "fresh" in request.GET else request.session.get(LAST_TOURNAMENT)
        form = NewTournamentForm(initial=last)
    if not form.is_valid():
        status = 400 if form.is_bound else 200
        return render(request, "games/tournament/new.html", {"form": form}, status=status)
    made = create_once(request, form.draft)
    request.session[LAST_TOURNAMENT] = form.answers_to_remember()
    dealer.wake()  # it may have a start time
    return redirect(made)


@require_POST
def play_again(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Opens the group's next tournament if nobody has yet, and enters somebody who played."""
    old, guest = get_object_or_404(Tournament, pk=tournament_id), guest_by_session(request.session)
    try:
        latest = rematch.latest_tournament(old, guest.pk if guest else None)
    except RefusedError as refusal:
        context = {"heading": "You cannot join their next one", "explanation": refusal.message}
        return render(request, "errors/refused.html", context, status=403)
    if latest.is_finished:
        draft = rematch.draft_like(latest)
        open_next = partial(rematch.open_successor, tournament_id=latest.pk, draft=draft)
        latest = quotas.counted_tournament(request, draft, open_next)
    if own := old.entries.filter(player=guest, buy_ins__gt=0).first():
        with suppress(RefusedError):  # the page says why, and offers what is still possible
            if not latest.entries.filter(player=guest).exists():  # a tap must not buy a re-entry
                give(latest.pk, partial(entries.enter, by=own.player_id, name=own.name))
    return redirect(latest)


def create_once(request: HttpRequest, draft: Draft) -> Tournament:
    """A form that is sent twice, as by a double tap, makes one tournament."""

    def create() -> Tournament:
        return create_tournament(draft=draft, host=quotas.session_guest(request))

    make = partial(quotas.counted_tournament, request, draft, create)
    if "csrfmiddlewaretoken" not in request.POST:
        return make()
    form = f"{request.path}?{request.POST.urlencode()}"
    with submission(form, request.session, site_time.now()) as sent:
        return sent.guest.hosted_tournaments.latest("created_at") if sent.guest else make()


@never_cache
@require_safe
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    snapshot = _read(tournament_id)
    row, preview = snapshot.row, preview_of_tournament(snapshot.row, request)
    if is_for_a_preview(request):
        return render(request, "games/preview.html", {"preview": preview})
    # A socket cannot set a cookie, so anybody who might enter gets theirs here.
    guest = guest_by_session(request.session) if row.is_finished else quotas.session_guest(request)
    view = _first_view(snapshot, guest)
    seat_at = view["you"] and view["you"]["table"]
    if seat_at and not _INSIDE.search(request.headers.get("Referer", "")):
        return redirect("table", seat_at)
    context = {
        "tournament": row,
        "view": view,
        "preview": preview,
        "guest": guest if view["you"] else None,
        "name": chosen_name(guest) if guest else "",
        "max_chat_length": MAX_CHAT_LENGTH,
    }
    return render(request, "games/tournament/page.html", context)


@never_cache
@require_safe
def clock(request: HttpRequest, tournament_id: str) -> HttpResponse:
    snapshot = _read(tournament_id)
    context = {
        "tournament": snapshot.row,
        "view": _first_view(snapshot, None),
        "invitation": invitation(request.get_host(), snapshot.row.get_absolute_url()),
    }
    return render(request, "games/tournament/clock.html", context)


@never_cache
@require_safe
def invite(request: HttpRequest, tournament_id: str) -> HttpResponse:
    path = get_object_or_404(Tournament, pk=tournament_id).get_absolute_url()
    return JsonResponse(invitation(request.get_host(), path))


@never_cache
@require_safe
def settle_up(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """The payments alone, for a live page. Anybody with the link may see them."""
    sheet = results.settle_up(get_object_or_404(Tournament, pk=tournament_id).pk)
    return render(request, "games/tournament/settle_up.html", {"sheet": sheet})


def _read(tournament_id: str) -> Snapshot:
    try:
        return read_tournament(tournament_id)
    except UnknownTournamentError:
        raise Http404 from None


def _first_view(snapshot: Snapshot, guest: Player | None) -> Json:
    """As the socket's first update, so that the page shows it before the socket is open."""
    own = snapshot.own(guest.pk if guest else None)
    return snapshot.public(PLAYERS_LISTED) | own | {"now": site_time.now().timestamp()}

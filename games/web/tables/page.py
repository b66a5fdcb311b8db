"""The table page, and its invitation."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.bots import BUILT_INS
from games.formats.record import Json
from games.live.site_time import site_time
from games.live.sockets.arrivals import read_or_report
from games.models import Table
from games.models.players.chat import MAX_CHAT_LENGTH
from games.selectors.play.odds import odds_message, open_matchup
from games.selectors.play.table_view import view_of
from games.selectors.players.visibility import may_watch
from games.selectors.tables.invite_links import invitation
from games.services.errors import BrokenTableError, UnknownTableError
from games.services.players.guests import chosen_name, guest_by_session
from games.services.tables import rematch
from games.services.tables.hosting import SPEEDS
from games.services.tables.state import TableState
from games.web import quotas
from games.web.history import pages as history
from games.web.tables.previews import is_for_a_preview, preview_of


@never_cache
@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        state = read_or_report(table_id)
    except UnknownTableError:
        raise Http404 from None
    except BrokenTableError:
        return render(request, "errors/table_failed.html", status=409)
    preview = preview_of(state.row, request)
    if is_for_a_preview(request):
        return render(request, "games/preview.html", {"preview": preview})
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
        "preview": preview,
        **_rules_context(state, view["table"]),
        "guest": guest,
        "name": chosen_name(guest) if guest else "",
        "may_play_again": rematch.may_play_again(state.row, state.everybody, viewer),
        "club_id": state.row.club_id,
        "built_ins": BUILT_INS,
        "speeds": SPEEDS,
        "has_buy_in_range": len(set(state.row.buy_in_range)) > 1,
        "max_chat_length": MAX_CHAT_LENGTH,
    }
    return render(request, "games/table.html", context)


@never_cache
@require_safe
def table_rules(request: HttpRequest, table_id: str) -> HttpResponse:
    """The rules alone, for an open page whose game or settings have changed."""
    try:
        state = read_or_report(table_id)
    except (UnknownTableError, BrokenTableError):
        raise Http404 from None
    context = _rules_context(state, view_of(state)["table"])
    return render(request, "games/table/rules_text.html", context)


def _rules_context(state: TableState, table: Json) -> Json:
    """The rules are those of the hand that is on the felt."""
    reached = [each for each in table["levels"] if each["from_game"] <= state.row.game_number]
    return {
        "table": table,
        "rules": state.record.rules if state.record else state.row.engine_rules(),
        "rotation": [state.row.variant_named(name).label for name in state.row.rotation],
        "current_level": reached[-1] if reached else next(iter(table["levels"]), None),
        "is_scripted": any(seat.strategy == "script" for seat in state.seats.values()),
        "has_clock": sum(seat.is_built_in for seat in state.seats.values()) < state.row.n_player,
    }


@never_cache
@require_safe
def invite(request: HttpRequest, table_id: str) -> HttpResponse:
    """A tournament's table takes nobody, so its invitation is the tournament's."""
    row = get_object_or_404(Table, pk=table_id)
    return JsonResponse(invitation(request.get_host(), (row.tournament or row).get_absolute_url()))

"""What the pages about a table's past share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import Rank
from games.formats.exports import FORMATS
from games.models import Table
from games.selectors.players.visibility import table_to_review
from games.services.errors import RefusedError, UnknownTableError
from games.web.api_auth import viewer_id

View = Callable[..., HttpResponse]

RANK_NAMES = [rank.label for rank in Rank]

_REFUSALS = {
    "invalid": (400, "That address is not right"),
    "no_watchers": (403, "Players only"),
    "unknown_game": (404, "There is no such game"),
    "game_running": (404, "This game has no replay yet"),
}


def review_page(view: View, *, to_settle: bool = False) -> View:
    """Gives a view its table and its viewer, and makes a page of any refusal."""

    @wraps(view)
    def page(request: HttpRequest, table_id: str, **more: Any) -> HttpResponse:
        viewer = viewer_id(request)
        try:
            table = table_to_review(table_id, viewer, to_settle=to_settle)
            return view(request, table, viewer, **more)
        except UnknownTableError:
            raise Http404 from None
        except RefusedError as refusal:
            status, heading = _REFUSALS[refusal.code]
            context = {"heading": heading, "explanation": refusal.message, "table_id": table_id}
            return render(request, "errors/refused.html", context, status=status)

    return never_cache(require_safe(page))


def series_page(view: View, *, to_settle: bool = False) -> View:
    """For a page that shows games as a series. An arena's table leads to its run instead."""

    @wraps(view)
    def page(request: HttpRequest, table: Table, viewer: int | None, **more: Any) -> HttpResponse:
        return (
            redirect(table.arena_run)
            if table.is_from_arena
            else view(request, table, viewer, **more)
        )

    return review_page(page, to_settle=to_settle)


def standings_page(view: View) -> View:
    return series_page(view, to_settle=True)


def formats_for(table: Table) -> dict[str, str]:
    """The labels of those that can hold its games, by name."""
    return {name: each.label for name, each in FORMATS.items() if table.rules in each.rules}

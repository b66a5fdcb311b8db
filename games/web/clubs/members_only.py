"""Keeps outsiders away from a club's tables and tournaments, and from private imports."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from games.selectors.players.visibility import closed_game, require_entry
from games.services.errors import PrivateImportError, RefusedError
from games.web.api.callers import caller_id
from games.web.api.errors import refusal_response
from games.web.history.pages import viewer_id


class MembersOnlyMiddleware(MiddlewareMixin):
    """It goes by the route's arguments, so a new route cannot forget the check."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        assert request.resolver_match
        ids = kwargs.get("table_id"), kwargs.get("tournament_id")
        if request.resolver_match.app_name == "admin" or not any(ids):
            return None
        if not (closed := closed_game(*ids)):
            return None
        is_api = request.path.startswith("/api/")
        try:
            require_entry(closed, caller_id(request) if is_api else viewer_id(request))
        except RefusedError as refusal:
            return refusal_response(refusal) if is_api else members_only_page(request, refusal)
        return None


def members_only_page(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    heading = "Private hands" if isinstance(refusal, PrivateImportError) else "Members only"
    context = {"heading": heading, "explanation": refusal.message}
    response = render(request, "errors/members_only.html", context, status=403)
    add_never_cache_headers(response)
    return response

"""Keeps everybody but its members away from a club's tables and tournaments."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from games.selectors.players.visibility import club_of, may_enter
from games.services.errors import NotMemberError, RefusedError
from games.web.api.callers import caller_id
from games.web.api.errors import refusal_response
from games.web.history import viewer_id


class MembersOnlyMiddleware(MiddlewareMixin):
    """It goes by the route's arguments, so a new route cannot forget the check."""

    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        assert request.resolver_match
        if request.resolver_match.app_name == "admin":
            return None
        if not (club_id := club_of(kwargs.get("table_id"), kwargs.get("tournament_id"))):
            return None
        is_api = request.path.startswith("/api/")
        try:
            if may_enter(club_id, caller_id(request) if is_api else viewer_id(request)):
                return None
        except RefusedError as refusal:
            return refusal_response(refusal)
        return refusal_response(NotMemberError()) if is_api else members_only_page(request)


def members_only_page(request: HttpRequest) -> HttpResponse:
    context = {"heading": "Members only", "explanation": NotMemberError().message}
    response = render(request, "errors/refused.html", context, status=403)
    add_never_cache_headers(response)
    return response

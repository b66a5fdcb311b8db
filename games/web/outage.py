"""Answers a request that failed for want of the database with 503, and an honest reason."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views import defaults

from games.live.outage import UnavailableError
from games.services.errors import DATABASE_TROUBLE

SECONDS_TO_RETRY = "5"


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which also hears of a middleware's errors, such as the session's."""
    if not isinstance(sys.exception(), DATABASE_TROUBLE):
        return defaults.server_error(request)
    headers = {"Retry-After": SECONDS_TO_RETRY, "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        return JsonResponse(UnavailableError().as_dict(), status=503, headers=headers)
    if request.method == "GET":
        headers["Refresh"] = SECONDS_TO_RETRY
    return HttpResponse(render_to_string("errors/on_hold.html"), status=503, headers=headers)

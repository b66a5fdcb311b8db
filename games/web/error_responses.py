"""Answers for a client over a limit and for a database outage: JSON under /api/, or else a page."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults

from games.live.outage import UnavailableError
from games.services.errors import DATABASE_TROUBLE, RefusedError
from games.web.api.errors import TooManyError, refusal_response

SECONDS_TO_RETRY = "5"
_STYLES_ONLY_POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self' data:; frame-ancestors 'none'; "
    "base-uri 'none'; form-action 'self'"
)


def limit_response(path: str, refusal: RefusedError) -> HttpResponse:
    """This reads no database, so the event loop may call it."""
    response: HttpResponse = refusal_response(refusal)
    if not path.startswith("/api/"):
        response.content = render_to_string("errors/rate_limited.html", {"refusal": refusal})
        response["Content-Type"] = "text/html; charset=utf-8"
    add_never_cache_headers(response)
    return response


class LimitMiddleware(MiddlewareMixin):
    """Lets any view raise `TooManyError`."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return limit_response(request.path, error) if isinstance(error, TooManyError) else None


def early_response(path: str, refusal: RefusedError) -> HttpResponse:
    """Answers a request that is refused before any middleware can add its headers."""
    response = limit_response(path, refusal)
    response["Content-Length"] = len(response.content)
    response["Content-Security-Policy"] = _STYLES_ONLY_POLICY
    response["X-Content-Type-Options"] = "nosniff"
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which also gets the errors of middleware, such as the session's."""
    if not isinstance(sys.exception(), DATABASE_TROUBLE):
        return defaults.server_error(request)
    headers = {"Retry-After": SECONDS_TO_RETRY, "Cache-Control": "no-store"}
    if request.path.startswith("/api/"):
        return JsonResponse(UnavailableError().as_dict(), status=503, headers=headers)
    if request.method == "GET":
        headers["Refresh"] = SECONDS_TO_RETRY
    return HttpResponse(render_to_string("errors/on_hold.html"), status=503, headers=headers)

"""How a limit is told over HTTP: as JSON under /api/, and elsewhere as a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers

from games.services.errors import RefusedError
from games.web.api_errors import TooManyError, refusal_response

_ONLY_ITS_LOOKS = (
    "default-src 'none'; style-src 'self'; img-src 'self' data:; frame-ancestors 'none'; "
    "base-uri 'none'; form-action 'self'"
)


def limit_response(path: str, refusal: RefusedError) -> HttpResponse:
    """It reads no database, so the event loop may call it."""
    response: HttpResponse = refusal_response(refusal)
    if not path.startswith("/api/"):
        response.content = render_to_string("errors/rate_limited.html", {"refusal": refusal})
        response["Content-Type"] = "text/html; charset=utf-8"
    add_never_cache_headers(response)
    return response


def telling_of_limits(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except TooManyError as refusal:
            return limit_response(request.path, refusal)

    return limited


def early_response(path: str, refusal: RefusedError) -> HttpResponse:
    """For a request that is refused before any middleware has seen it."""
    response = limit_response(path, refusal)
    response["Content-Length"] = len(response.content)
    response["Content-Security-Policy"] = _ONLY_ITS_LOOKS
    response["X-Content-Type-Options"] = "nosniff"
    return response

"""Who is calling the API: a program with a token, or a browser with its cookie."""

from django.conf import settings
from django.http import HttpRequest
from ninja.utils import check_csrf

from games.models import Player
from games.services.errors import RefusedError
from games.services.players.guests import guest_by_session, guest_by_token, guest_id_by_token
from games.web.quotas import session_guest


def require_guest(request: HttpRequest) -> Player:
    if "Authorization" in request.headers:
        return guest_by_token(request.headers["Authorization"])
    if not (request.session.session_key or settings.CSRF_COOKIE_NAME in request.COOKIES):
        raise RefusedError(
            "unauthorized", "Send Authorization: Bearer TOKEN. POST /api/players/ gives a token."
        )
    if check_csrf(request):
        raise RefusedError("csrf", "A call by cookie needs the X-CSRFToken header, from this site.")
    return session_guest(request)


def caller_id(request: HttpRequest) -> int | None:
    """For reading, which needs no identity. A program with a wrong token still hears of it."""
    if "Authorization" in request.headers:
        return guest_id_by_token(request.headers["Authorization"])
    return viewer_id(request)


def viewer_id(request: HttpRequest) -> int | None:
    """By the cookie alone, as a page knows its reader."""
    guest = guest_by_session(request.session)
    return guest.pk if guest else None

"""Who is calling the API: a program by its token, or a browser by its cookie."""

from django.conf import settings
from django.http import HttpRequest
from ninja.utils import check_csrf

from games.models import Club, Device, Player
from games.services.clubs.permissions import require_member
from games.services.errors import RefusedError
from games.services.players.guests import device_by_token, identity_by_token
from games.web import quotas
from games.web.history.pages import viewer_id


def require_guest(request: HttpRequest) -> Player:
    return require_device(request).player


def require_device(request: HttpRequest) -> Device:
    if "Authorization" in request.headers:
        return device_by_token(request.headers["Authorization"])
    if not (request.session.session_key or settings.CSRF_COOKIE_NAME in request.COOKIES):
        raise RefusedError(
            "unauthorized", "Send Authorization: Bearer TOKEN. POST /api/players/ gives a token."
        )
    if check_csrf(request):
        raise RefusedError("csrf", "A call by cookie needs the X-CSRFToken header, from this site.")
    return quotas.session_device(request)


def caller_id(request: HttpRequest) -> int | None:
    """Reading needs no identity, but a wrong token is still refused."""
    if "Authorization" in request.headers:
        return identity_by_token(request.headers["Authorization"]).player_id
    return viewer_id(request)


def callers_club(request: HttpRequest, club_id: str | None) -> Club | None:
    """The club that a new table or tournament is for, if any. Only a member may name it."""
    return None if club_id is None else require_member(club_id, caller_id(request)).club

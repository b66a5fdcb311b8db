"""Who is at the other end of a socket."""

from collections.abc import Iterable
from importlib import import_module

from django.conf import settings
from django.http import parse_cookie

from games.services.guests import guest_by_session, guest_by_token


def identify(raw_headers: Iterable[tuple[bytes, bytes]]) -> int | None:
    """The guest's id, or None for a stranger, who may still watch."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in raw_headers}
    if "authorization" in headers:
        return guest_by_token(headers["authorization"]).pk

    # A browser sends its cookie even when another site's page opens the socket.
    if headers.get("origin") != f"http://{headers.get('host')}":
        return None
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    guest = guest_by_session(import_module(settings.SESSION_ENGINE).SessionStore(session_key))
    return guest.pk if guest else None

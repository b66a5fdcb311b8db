"""Who is at the other end of a socket."""

from collections.abc import Mapping
from urllib.parse import urlsplit

from django.conf import settings
from django.http import parse_cookie

from games.services.players.browser_sessions import session_key_in
from games.services.players.guests import guest_id_by_session_key, guest_id_by_token


def is_stranger(headers: Mapping[str, str]) -> bool:
    """As far as one can tell with no query."""
    return "authorization" not in headers and "cookie" not in headers


def identify(headers: Mapping[str, str]) -> int | None:
    """The guest's id, or None for a stranger, who may still watch."""
    if "authorization" in headers:
        return guest_id_by_token(headers["authorization"])

    # A browser sends its cookie even when another site's page opens the socket.
    if headers.get("origin") not in _own_origins(headers.get("host", "")):
        return None
    session_key = session_key_in(parse_cookie(headers.get("cookie", "")))
    return guest_id_by_session_key(session_key) if session_key else None


def _own_origins(host: str) -> list[str]:
    """Behind a proxy, Host may be the public name or the server's own address."""
    public = urlsplit(settings.PUBLIC_URL)
    if not public.netloc:
        return [f"http://{host}"]
    is_direct = host not in (public.netloc, public.hostname)
    return [settings.PUBLIC_URL, *([f"http://{host}"] if is_direct else [])]

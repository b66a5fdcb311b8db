"""What a new socket needs from the database: who opened it, and the state of its table."""

import logging
from collections.abc import Mapping
from urllib.parse import urlsplit

from django.conf import settings
from django.http import parse_cookie

from games.live.dealer.loop import dealer
from games.live.dealer.schedule import version_of
from games.live.sockets.queries import query
from games.models import Table
from games.selectors.reading import read_table
from games.services.errors import DATABASE_TROUBLE, BrokenTableError, RefusedError
from games.services.players.browser_sessions import session_key_in
from games.services.players.guests import Identity, identity_by_session_key, identity_by_token
from games.services.tables.state import TableState

logger = logging.getLogger(__name__)


async def identity_of(headers: Mapping[str, str]) -> Identity | None:
    has_credentials = "authorization" in headers or "cookie" in headers
    return await query(lambda: identify(headers)) if has_credentials else None


async def current_state(table_id: str) -> TableState:
    """The state is shared through the cache, so the caller must not change it."""
    return await query(lambda: _cached_or_read(table_id))


def identify(headers: Mapping[str, str]) -> Identity | None:
    """The guest and their device, or None for an anonymous spectator."""
    if "authorization" in headers:
        return identity_by_token(headers["authorization"])
    # A browser sends its cookie even when another site's page opens the socket.
    if headers.get("origin") not in _own_origins(headers.get("host", "")):
        return None
    session_key = session_key_in(parse_cookie(headers.get("cookie", "")))
    return identity_by_session_key(session_key) if session_key else None


def read_or_report(table_id: str) -> TableState:
    """Reads a table. A damaged table is reported to the dealer, which pauses it for the admin."""
    try:
        return read_table(table_id)
    except (RefusedError, *DATABASE_TROUBLE):
        raise
    except Exception:
        row = Table.objects.get(pk=table_id)
        if not row.failure:  # a known failure has been logged already
            where = {"table": row.pk, "game": row.game_number}
            logger.exception("The table cannot be loaded", extra=where)
            dealer.check_table(table_id)
        raise BrokenTableError from None


def _own_origins(host: str) -> list[str]:
    """Behind a proxy, Host may be the public name or the server's own address."""
    public = urlsplit(settings.PUBLIC_URL)
    if not public.netloc:
        return [f"http://{host}"]
    is_direct = host not in (public.netloc, public.hostname)
    return [settings.PUBLIC_URL, *([f"http://{host}"] if is_direct else [])]


def _cached_or_read(table_id: str) -> TableState:
    if not (state := (stored := version_of(table_id)) and dealer.cache.get(stored)):
        dealer.cache.put(state := read_or_report(table_id))
    return state

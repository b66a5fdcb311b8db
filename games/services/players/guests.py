"""Guests need no account. A browser's guest is in its session; a program's has a token."""

import hashlib
import secrets

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from games.models import Player
from games.services.errors import BadTokenError
from games.services.fast_sql import execute, select
from games.services.validation import require_player_name

SESSION_KEY = "guest"
NAMELESS = "Guest"


def create_guest_with_token(*, name: str) -> str:
    """Returns the token. Only its hash is stored, so it cannot be shown again."""
    name = require_player_name(name)
    token = new_token()
    Player.objects.create(name=name, kind=Player.Kind.GUEST, token_hash=hash_of(token))
    return token


def guest_by_token(authorization: str) -> Player:
    """The guest named by an `Authorization: Bearer TOKEN` header."""
    scheme, _, token = authorization.strip().partition(" ")
    found = select(Player, "WHERE token_hash = %s", hash_of(token.strip()))
    if not found or scheme.lower() != "bearer":
        raise BadTokenError
    return found[0]


def guest_id_by_token(authorization: str) -> int:
    return guest_by_token(authorization).pk


def guest_id_by_session_key(key: str) -> int | None:
    """`guest_by_session` for sockets. The ORM would add half to a mass reconnect's CPU time."""
    unexpired = (
        "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
    )
    for (signed,) in execute(unexpired, [key, timezone.now()]):
        guest_id: int | None = SessionStore().decode(signed).get(SESSION_KEY)
        if execute("SELECT 1 FROM games_player WHERE id = %s", [guest_id]):
            return guest_id
    return None


def guest_by_session(session: SessionBase) -> Player | None:
    guest_id = session.get(SESSION_KEY)
    return Player.objects.filter(pk=guest_id).first() if guest_id else None


def ensure_session_guest(session: SessionBase) -> Player:
    guest = guest_by_session(session)
    if guest is None:
        guest = Player.objects.create(name=NAMELESS, kind=Player.Kind.GUEST)
        session[SESSION_KEY] = guest.pk
    return guest


def chosen_name(guest: Player) -> str:
    """Returns "" for a browser's guest who has not typed a name yet."""
    return "" if guest.name == NAMELESS and not guest.token_hash else guest.name


def remember_name(guest: Player, name: str) -> None:
    """Keeps the name for the guest's next table. A program keeps the name of its token."""
    if not guest.token_hash:
        guest.name = name
        guest.save(update_fields=["name"])


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hash_of(token: str) -> str:
    # A fast hash is enough: nobody can try 2**256 tokens.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()

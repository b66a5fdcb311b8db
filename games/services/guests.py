"""Guests need no account. A browser's guest is in its session; a program's has a token."""

import hashlib
import secrets

from django.contrib.sessions.backends.base import SessionBase

from games.models import Player
from games.services.checks import require_name
from games.services.errors import BadTokenError

SESSION_KEY = "guest"


def create_guest_with_token(*, name: str) -> str:
    """Returns the token. Only its hash is stored, so it cannot be shown again."""
    name = require_name(name)
    token = secrets.token_urlsafe(32)
    Player.objects.create(name=name, kind=Player.Kind.GUEST, token_hash=_hash(token))
    return token


def guest_by_token(authorization: str) -> Player:
    """The guest named by an `Authorization: Bearer TOKEN` header."""
    scheme, _, token = authorization.strip().partition(" ")
    guest = Player.objects.filter(token_hash=_hash(token.strip())).first()
    if guest is None or scheme.lower() != "bearer":
        raise BadTokenError
    return guest


def guest_by_session(session: SessionBase) -> Player | None:
    guest_id = session.get(SESSION_KEY)
    return Player.objects.filter(pk=guest_id).first() if guest_id else None


def ensure_session_guest(session: SessionBase) -> Player:
    guest = guest_by_session(session)
    if guest is None:
        guest = Player.objects.create(name="Guest", kind=Player.Kind.GUEST)
        session[SESSION_KEY] = guest.pk
    return guest


def _hash(token: str) -> str:
    # A fast hash is enough: nobody can try 2**256 tokens.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()

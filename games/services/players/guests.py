"""Guests need no account. The site knows them by their devices: browsers and API tokens."""

import hashlib
import secrets
from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.models import Device, Player
from games.services.errors import BadTokenError
from games.services.fast_sql import execute
from games.services.validation import require_player_name

# A session names its guest and its device. A session without a device has the one with no key.
SESSION_KEY, DEVICE_KEY = "guest", "device"
NAMELESS = "Guest"

_IDENTITY = "SELECT player_id, id FROM games_device WHERE dropped_at IS NULL AND key = %s"


class Identity(NamedTuple):
    player_id: int
    device_id: int


@transaction.atomic
def create_guest_with_token(*, name: str) -> str:
    name = require_player_name(name)
    return add_token(Player.objects.create(name=name, kind=Player.Kind.GUEST, is_from_api=True))


@transaction.atomic
def create_guest_with_browser(session: SessionBase, label: str = "") -> Device:
    return add_browser(Player.objects.create(name=NAMELESS, kind=Player.Kind.GUEST), session, label)


def add_token(guest: Player) -> str:
    """Returns the token. Only its hash is stored, so it cannot be shown again."""
    token = new_token()
    guest.devices.create(kind=Device.Kind.TOKEN, key=hash_of(token))
    return token


def add_browser(guest: Player, session: SessionBase, label: str = "") -> Device:
    key, now = secrets.token_hex(8), timezone.now()
    session.update({SESSION_KEY: guest.pk, DEVICE_KEY: key})
    return guest.devices.create(kind=Device.Kind.BROWSER, key=key, label=label, seen_at=now)


def identity_by_token(authorization: str) -> Identity:
    """Whom an `Authorization: Bearer TOKEN` header names."""
    scheme, _, token = authorization.strip().partition(" ")
    found = execute(_IDENTITY, [hash_of(token.strip())])
    if not found or scheme.lower() != "bearer":
        raise BadTokenError
    return Identity(*found[0])


def identity_by_session_key(key: str) -> Identity | None:
    """`device_by_session` for sockets. The ORM would add half to a mass reconnect's CPU time."""
    unexpired = (
        "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
    )
    for (signed,) in execute(unexpired, [key, timezone.now()]):
        session = SessionStore().decode(signed)
        named = [session.get(DEVICE_KEY, ""), session.get(SESSION_KEY)]
        for found in execute(f"{_IDENTITY} AND player_id = %s", named):
            return Identity(*found)
    return None


def device_by_token(authorization: str) -> Device:
    device_id = identity_by_token(authorization).device_id
    return Device.objects.select_related("player").get(pk=device_id)


def named_by(session: SessionBase) -> QuerySet[Device]:
    """Finds the session's device, unless that has been dropped."""
    if not (guest_id := session.get(SESSION_KEY)):
        return Device.objects.none()
    return Device.objects.filter(player=guest_id, key=session.get(DEVICE_KEY, ""), dropped_at=None)


def device_by_session(session: SessionBase) -> Device | None:
    return named_by(session).select_related("player").first()


def guest_by_session(session: SessionBase) -> Player | None:
    device = device_by_session(session)
    return device.player if device else None


def chosen_name(guest: Player) -> str:
    """Returns "" for a browser's guest who has not typed a name yet."""
    return "" if guest.name == NAMELESS and not guest.is_from_api else guest.name


def remember_name(guest: Player, name: str) -> None:
    """Keeps the name for the guest's next table. A program keeps the name of its token."""
    if not guest.is_from_api:
        rename(guest, name)


def rename(guest: Player, name: str) -> None:
    """Seats keep the names under which they were taken."""
    guest.name = name
    guest.save(update_fields=["name"])


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hash_of(token: str) -> str:
    # A fast hash is enough: each secret is random, and the shortest lasts only minutes.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()

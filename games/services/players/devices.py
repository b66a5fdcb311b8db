"""Adds a device to a player, by a short code or by their recovery code, and drops one.

docs/reference/devices.md shows why the codes are too long to guess.
"""

import re
import secrets
from datetime import datetime, timedelta
from textwrap import wrap

from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import limits
from games.models import Device, DeviceCode, Player
from games.services.errors import InvalidError, RefusedError
from games.services.players.guests import add_browser, add_token, device_by_session, hash_of

CODE_MINUTES = 10
CODE_LENGTH, RECOVERY_LENGTH = 12, 24
# Crockford's base 32. It has no I, L or O, so these are read as the digits that they resemble.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("ILO", "110")


class BadCodeError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            "bad_code",
            f"This code is mistyped, used, replaced or expired. A device's code works once, within "
            f"{CODE_MINUTES} minutes, and a recovery link until it is renewed.",
        )


def devices_of(player: Player) -> QuerySet[Device]:
    return player.devices.filter(dropped_at=None).order_by("pk")


@transaction.atomic
def issue_code(device: Device, now: datetime) -> str:
    """Returns a code that adds one device to this one's player. Only its hash is stored."""
    DeviceCode.objects.filter(expires_at__lte=now).delete()
    code, expires_at = _new_code(CODE_LENGTH), now + timedelta(minutes=CODE_MINUTES)
    device.codes.create(code_hash=hash_of_code(code), expires_at=expires_at)
    newest_first = DeviceCode.objects.filter(made_on__player=device.player_id).order_by("-pk")
    surplus = newest_first.values_list("pk", flat=True)[limits.CODES_A_PLAYER :]
    DeviceCode.objects.filter(pk__in=list(surplus)).delete()
    return code


def renew_recovery(player: Player, now: datetime) -> str:
    """Returns a code that adds any number of devices. The one before it stops working."""
    code = _new_code(RECOVERY_LENGTH)
    player.recovery_hash, player.recovery_made_at = hash_of_code(code), now
    player.save(update_fields=["recovery_hash", "recovery_made_at"])
    return code


def end_recovery(player: Player) -> None:
    player.recovery_hash, player.recovery_made_at = "", None
    player.save(update_fields=["recovery_hash", "recovery_made_at"])


def hash_of_code(typed: str) -> str:
    """Takes a code as a person types it, or a whole link with any address of the site."""
    code = re.sub(r"[\W_]", "", typed.rpartition("#code=")[2]).upper().translate(_LOOK_ALIKES)
    if len(code) not in (CODE_LENGTH, RECOVERY_LENGTH):
        raise InvalidError(
            f"A device's code has {CODE_LENGTH} letters and digits, and a recovery code has "
            f"{RECOVERY_LENGTH}. Enter one of them, or paste the whole link."
        )
    return hash_of(code)


def owner_of(code_hash: str, now: datetime) -> Player:
    """Whose code it is. This uses nothing up."""
    if code := _usable(code_hash, now).select_related("made_on__player").first():
        return code.made_on.player
    if player := Player.objects.filter(recovery_hash=code_hash).first():
        return player
    raise BadCodeError


@transaction.atomic
def token_for_code(code_hash: str, now: datetime) -> str:
    return add_token(_redeem(code_hash, now))


@transaction.atomic
def switch_browser(
    session: SessionBase, code_hash: str, now: datetime, *, label: str = ""
) -> Device | None:
    """Makes the browser a device of the code's player. Returns the device that it was before.

    That device is dropped, and its player keeps all that they have: nothing is merged.
    """
    earlier, player = device_by_session(session), _redeem(code_hash, now)
    if earlier:
        drop(earlier)
    add_browser(player, session, label)
    # Saved with the drop, or another tab could find its device gone and become a new guest.
    session.save()
    return earlier


def drop(device: Device) -> None:
    """The codes that were made on the device stop working too."""
    Device.objects.filter(pk=device.pk, dropped_at=None).update(dropped_at=timezone.now())


def has_dropped_any(player: Player) -> bool:
    return player.devices.exclude(dropped_at=None).exists()


def dropped_since(time: datetime) -> list[int]:
    return list(Device.objects.filter(dropped_at__gte=time).values_list("pk", flat=True))


def _redeem(code_hash: str, now: datetime) -> Player:
    """Of two requests that race with one short code, only one deletes its row."""
    player = owner_of(code_hash, now)
    if player.recovery_hash != code_hash:
        deleted, _ = DeviceCode.objects.filter(code_hash=code_hash).delete()
        if not deleted:
            raise BadCodeError
    return player


def _usable(code_hash: str, now: datetime) -> QuerySet[DeviceCode]:
    # A code from the future was made before the clock was set back.
    in_time = {"expires_at__gt": now, "expires_at__lte": now + 2 * timedelta(minutes=CODE_MINUTES)}
    return DeviceCode.objects.filter(code_hash=code_hash, made_on__dropped_at=None, **in_time)


def _new_code(length: int) -> str:
    return "-".join(wrap("".join(secrets.choice(ALPHABET) for _ in range(length)), 4))

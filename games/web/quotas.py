"""Counts each client's new guests, tables and login attempts, in this process's memory.

A client's unfinished tables are counted in the database.
"""

import math
import time
from collections.abc import Callable
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from games import limits
from games.models import Player, Table
from games.services.players.guests import ensure_session_guest, guest_by_session
from games.services.tables.creation import record_maker
from games.web.api.errors import TooManyError

_counts = FixedWindowRateLimiter(MemoryStorage())  # it forgets a count when its window ends


class _Counter:
    def __init__(self, things: str, quota: limits.Quota) -> None:
        self._things, self._quota = things, quota
        self._item = RateLimitItemPerMinute(quota.most, quota.minutes, namespace=things)

    def require_room(self, request: HttpRequest) -> None:
        if settings.RATE_LIMITS and not _counts.test(self._item, _client_of(request)):
            raise self._refusal(request)

    def count(self, request: HttpRequest) -> bool:
        """Counts one more, and returns whether that was within the quota."""
        return not settings.RATE_LIMITS or _counts.hit(self._item, _client_of(request))

    def take(self, request: HttpRequest) -> None:
        if not self.count(request):
            raise self._refusal(request)

    def clear(self, request: HttpRequest) -> None:
        _counts.clear(self._item, _client_of(request))

    def _refusal(self, request: HttpRequest) -> TooManyError:
        ends_at = _counts.get_window_stats(self._item, _client_of(request)).reset_time
        seconds = max(1, math.ceil(ends_at - time.time()))
        wait = f"{math.ceil(seconds / 60)} minutes" if seconds > 60 else "a minute"
        most, minutes = self._quota
        cause = f"Your address has had its {most} {self._things} in {minutes} minutes."
        return TooManyError(f"{cause} Try again in {wait}.", seconds)


guests = _Counter("new guests", limits.GUESTS)
logins = _Counter("login attempts", limits.LOGINS)
tables = _Counter("new tables", limits.TABLES)


def session_guest(request: HttpRequest) -> Player:
    """The browser's guest. A browser without one gets a new guest."""
    if guest := guest_by_session(request.session):
        return guest
    guests.take(request)
    return ensure_session_guest(request.session)


@transaction.atomic
def counted_table(request: HttpRequest, make: Callable[[], Table]) -> Table:
    """Checks the client's limits before `make` runs, and counts the table only if it is made."""
    tables.require_room(request)
    maker = salted_hmac("maker", _client_of(request), algorithm="sha256").hexdigest()
    unfinished = Table.objects.filter(maker=maker, finished_at=None)
    if settings.RATE_LIMITS and unfinished.count() >= limits.UNFINISHED_TABLES:
        cause = f"Your address has {limits.UNFINISHED_TABLES} unfinished tables."
        raise TooManyError(f"{cause} End one, or wait until one closes.")
    table = make()
    record_maker(table, maker)
    tables.count(request)
    return table


def forget_all() -> None:
    _counts.storage.reset()


def client_at(address: str) -> str:
    """What counts as one client: an IPv4 address, or an IPv6 /64, as a household has."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


def _client_of(request: HttpRequest) -> str:
    return client_at(request.META.get("REMOTE_ADDR", ""))

"""Counts each client's guests, tables and login attempts, in this process's memory."""

import math
import time
from collections.abc import Callable
from functools import lru_cache

from django.conf import settings
from django.http import HttpRequest
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from games import limits
from games.models import Player, Table
from games.services.guests import ensure_session_guest, guest_by_session
from games.web.api_errors import TooManyError
from games.web.clients import client_at

_counts = FixedWindowRateLimiter(MemoryStorage())  # it forgets a count when its window ends


class _Counter:
    def __init__(self, things: str, quota: limits.Quota) -> None:
        self._things, self._quota = things, quota
        self._item = RateLimitItemPerMinute(quota.most, quota.minutes, namespace=things)

    def require_room(self, request: HttpRequest) -> None:
        if settings.RATE_LIMITS and not _counts.test(self._item, _client_of(request)):
            raise self._refusal(request)

    def count(self, request: HttpRequest) -> bool:
        """Whether it was within the quota."""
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
    """The browser's guest, who is made if there is none."""
    if guest := guest_by_session(request.session):
        return guest
    guests.take(request)
    return ensure_session_guest(request.session)


def counted_table(request: HttpRequest, make: Callable[[], Table]) -> Table:
    """A refusal comes before anything is made, and a table that is not made does not count."""
    if not settings.RATE_LIMITS:
        return make()
    tables.require_room(request)
    opened = _tables_of(_client_of(request))
    if len(known := opened.copy()) >= limits.UNFINISHED_TABLES:
        unfinished = Table.objects.filter(pk__in=known).exclude(status=Table.Status.FINISHED)
        opened -= known.difference(unfinished.values_list("pk", flat=True))
    if len(opened) >= limits.UNFINISHED_TABLES:
        cause = f"Your address has {limits.UNFINISHED_TABLES} unfinished tables."
        raise TooManyError(f"{cause} End one, or wait until one closes.")
    table = make()
    tables.count(request)
    opened.add(table.pk)
    return table


def forget_all() -> None:
    _counts.storage.reset()
    _tables_of.cache_clear()


@lru_cache(limits.REMEMBERED_CLIENTS)
def _tables_of(client: str) -> set[str]:
    return set()


def _client_of(request: HttpRequest) -> str:
    return client_at(request.META.get("REMOTE_ADDR", ""))

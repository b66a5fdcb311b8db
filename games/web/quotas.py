"""Counts each client's new guests, tables, logins and wrong codes, in this process's memory.

A client's unfinished tables are counted in the database.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from games import limits
from games.models import Device, Player, Table, Tournament
from games.services.players.devices import BadCodeError
from games.services.players.guests import create_guest_with_browser, device_by_session
from games.services.tables.creation import record_maker
from games.services.tournaments.settings import Draft
from games.tournaments.seating import tables_needed
from games.web.api.errors import TooManyError
from games.web.players.browser_names import browser_name

_counts = FixedWindowRateLimiter(MemoryStorage())  # it forgets a count when its window ends


class _Counter:
    def __init__(self, things: str, quota: limits.Quota) -> None:
        self._things, self._quota = things, quota
        self._item = RateLimitItemPerMinute(quota.most, quota.minutes, namespace=things)

    def require_room(self, request: HttpRequest, cost: int = 1) -> None:
        if settings.RATE_LIMITS and not _counts.test(self._item, _client_of(request), cost=cost):
            raise self._refusal(request)

    def count(self, request: HttpRequest, cost: int = 1) -> bool:
        """Counts so many more, and returns whether that was within the quota."""
        return not settings.RATE_LIMITS or _counts.hit(self._item, _client_of(request), cost=cost)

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
clubs = _Counter("new clubs", limits.CLUBS)
uploads = _Counter("MB of uploads", limits.UPLOAD_MEGABYTES)
logins = _Counter("login attempts", limits.LOGINS)
reviews = _Counter("reviewed hands", limits.REVIEWED_HANDS)
tables = _Counter("new tables", limits.TABLES)
equity_questions = _Counter("equity questions", limits.EQUITY_QUESTIONS)
wrong_codes = _Counter("wrong codes", limits.WRONG_CODES)


def session_guest(request: HttpRequest) -> Player:
    """The browser's guest. A browser without one gets a new guest."""
    return session_device(request).player


def session_device(request: HttpRequest) -> Device:
    if device := device_by_session(request.session):
        return device
    guests.take(request)
    return create_guest_with_browser(request.session, browser_name(request))


@contextmanager
def trying_a_code(request: HttpRequest) -> Iterator[None]:
    """Only wrong codes count, so that a whole class can add its phones."""
    wrong_codes.require_room(request)
    try:
        yield
    except BadCodeError:
        wrong_codes.count(request)
        raise


@transaction.atomic
def counted_table(request: HttpRequest, make: Callable[[], Table]) -> Table:
    """Checks the client's limits before `make` runs, and counts the table only if it is made."""
    maker = _require_room_for_tables(request, 1)
    table = make()
    record_maker(table, maker)
    tables.count(request)
    return table


@transaction.atomic
def counted_tournament(
    request: HttpRequest, draft: Draft, make: Callable[[], Tournament]
) -> Tournament:
    """A tournament counts as one table or, if they need more, as the tables of its bots."""
    draft.tournament.maker = _require_room_for_tables(request, draft.n_tables)
    tournament = make()
    tables.count(request, draft.n_tables)
    return tournament


def _require_room_for_tables(request: HttpRequest, wanted: int) -> str:
    """Returns the client's name as a maker."""
    tables.require_room(request, wanted)
    maker = salted_hmac("maker", _client_of(request), algorithm="sha256").hexdigest()
    if settings.RATE_LIMITS and _unfinished_tables(maker) + wanted > limits.UNFINISHED_TABLES:
        most = limits.UNFINISHED_TABLES
        cause = f"Your address has {most} unfinished tables."
        if wanted > 1:
            cause = f"This needs {wanted} tables, and your address may have {most} unfinished."
        raise TooManyError(f"{cause} End one, or wait until one closes.")
    return maker


def _unfinished_tables(maker: str) -> int:
    """Includes those that the maker's tournaments will open when they start."""
    waiting = Tournament.objects.filter(maker=maker, finished_at=None, started_at=None)
    planned = (
        tables_needed(n or 1, seats) for n, seats in waiting.values_list("n_players", "seats")
    )
    return Table.objects.filter(maker=maker, finished_at=None).count() + sum(planned)


def forget_all() -> None:
    _counts.storage.reset()


@lru_cache  # each connection asks several times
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

"""Counts the requests, sockets and messages of each client, in this process."""

import asyncio
from functools import lru_cache
from weakref import WeakValueDictionary

from games import limits
from pokersite.guard.bucket import Bucket


class Allowance:
    def __init__(self) -> None:
        self.requests = self.sockets = 0
        self.request_places = asyncio.Semaphore(limits.REQUESTS_AT_ONCE)
        self.download_places = asyncio.Semaphore(limits.DOWNLOADS_AT_ONCE)
        self.opening_places = asyncio.Semaphore(limits.SOCKETS_OPENING_AT_ONCE)
        self.command_places = asyncio.Semaphore(limits.COMMANDS_AT_ONCE)
        self.new_sockets = Bucket(limits.NEW_SOCKETS)
        self.messages = Bucket(limits.CLIENT_MESSAGES)


_in_use: WeakValueDictionary[str, Allowance] = WeakValueDictionary()


@lru_cache(limits.REMEMBERED_CLIENTS)
def allowance_of(client: str) -> Allowance:
    """An allowance is kept while its client is among the most recent, or has anything open."""
    return _in_use.setdefault(client, Allowance())

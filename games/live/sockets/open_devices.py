"""Knows which device opened each socket here, and closes the sockets of a dropped device.

The server that drops a device closes its sockets at once. The others find it in the database.
"""

import asyncio
import contextvars
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial

from django.db import connection
from django.utils import timezone

from games.live.outage import UnavailableError
from games.live.sockets.queries import query
from games.services.players.devices import dropped_since

# SQLite allows one server, whose checks only catch a socket that was opening during the drop.
SECONDS_BETWEEN_CHECKS, SECONDS_BETWEEN_CHECKS_ALONE = 0.25, 2
# Checks overlap by this much, since commits can be slow and the servers' clocks can differ.
OVERLAP = timedelta(minutes=1)

ShutOut = Callable[[], None]


class OpenDevices:
    def __init__(self) -> None:
        self._sockets: dict[int, set[ShutOut]] = {}
        self._watcher: asyncio.Task[None] | None = None

    def add(self, device_id: int, shut_out: ShutOut) -> None:
        self._sockets.setdefault(device_id, set()).add(shut_out)
        if self._watcher is None:
            self._watcher = asyncio.create_task(self._watch(), context=contextvars.Context())

    def remove(self, device_id: int, shut_out: ShutOut) -> None:
        self._sockets[device_id].remove(shut_out)
        if not self._sockets[device_id]:
            del self._sockets[device_id]
        if self._watcher and not self._sockets:
            self._watcher.cancel()
            self._watcher = None

    def close_sockets_of(self, device_id: int) -> None:
        """Call this once the drop is committed, from any thread."""
        if watcher := self._watcher:
            watcher.get_loop().call_soon_threadsafe(self._shut_out, device_id)

    def _shut_out(self, device_id: int) -> None:
        for shut_out in self._sockets.get(device_id, ()):
            shut_out()

    async def _watch(self) -> None:
        is_alone, checked_at = connection.vendor == "sqlite", timezone.now()
        while True:
            await asyncio.sleep(
                SECONDS_BETWEEN_CHECKS_ALONE if is_alone else SECONDS_BETWEEN_CHECKS
            )
            with suppress(UnavailableError):  # the dealer reports outages
                now = timezone.now()
                for device_id in await query(partial(dropped_since, checked_at - OVERLAP)):
                    self._shut_out(device_id)
                checked_at = now


open_devices = OpenDevices()

"""Writes to a large crowd a slice at a time, while the dealer and other sockets go on."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from games.live.watcher import Watcher

SOCKETS_AT_ONCE = 100

Write = Callable[[Sequence[Watcher]], Awaitable[None]]


class Crowds:
    def __init__(self) -> None:
        self._writing: dict[str, asyncio.Task[None]] = {}

    async def send(self, table_id: str, watchers: Sequence[Watcher], write: Write) -> None:
        """Waits for the table's last update to be written, so none is lost and none piles up."""
        while earlier := self._writing.get(table_id):
            await asyncio.wait([earlier])
        if len(watchers) <= SOCKETS_AT_ONCE:
            await write(watchers)
        else:
            self._writing[table_id] = asyncio.create_task(
                self._in_slices(table_id, watchers, write)
            )

    async def flush(self) -> None:
        if self._writing:
            await asyncio.wait(self._writing.values())

    async def _in_slices(self, table_id: str, watchers: Sequence[Watcher], write: Write) -> None:
        try:
            for start in range(0, len(watchers), SOCKETS_AT_ONCE):
                await write(watchers[start : start + SOCKETS_AT_ONCE])
                await asyncio.sleep(0)
        finally:
            del self._writing[table_id]

"""Writes to a large crowd a slice at a time, while the dealer and other sockets go on."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence

from games.live.updates.subscriber import Subscriber

logger = logging.getLogger(__name__)

SOCKETS_AT_ONCE = 100
MAX_QUEUED_UPDATES = 50

Write = Callable[[Sequence[Subscriber]], Awaitable[None]]
Delivery = tuple[Sequence[Subscriber], Write]


class FanOut:
    def __init__(self) -> None:
        self.on_caught_up: Callable[[], None] = lambda: None
        """Called when a table stops lagging."""
        self._waiting: dict[str, deque[Delivery]] = {}
        self._writers: dict[str, asyncio.Task[None]] = {}

    def lagging(self) -> set[str]:
        """The tables with an update that waits for an earlier one to be written."""
        return {table_id for table_id, waiting in self._waiting.items() if waiting}

    async def send(self, table_id: str, watchers: Sequence[Subscriber], write: Write) -> None:
        """Never waits for a crowd. One that is too far behind skips its oldest update."""
        if table_id in self._waiting:
            self._waiting[table_id].append((watchers, write))
        elif len(watchers) <= SOCKETS_AT_ONCE:
            await write(watchers)
        else:
            self._waiting[table_id] = deque(maxlen=MAX_QUEUED_UPDATES)
            writing = self._write_all(table_id, first=(watchers, write))
            self._writers[table_id] = asyncio.create_task(writing)

    async def flush(self, *, seconds: float | None = None) -> None:
        """Returns once every crowd has had its updates, or after `seconds`."""
        if self._writers:
            await asyncio.wait(self._writers.values(), timeout=seconds)

    async def _write_all(self, table_id: str, *, first: Delivery) -> None:
        waiting = self._waiting[table_id]
        try:
            await _in_slices(table_id, *first)
            while waiting:
                delivery = waiting.popleft()
                if not waiting:
                    self.on_caught_up()
                await _in_slices(table_id, *delivery)
        finally:
            del self._waiting[table_id], self._writers[table_id]


async def _in_slices(table_id: str, watchers: Sequence[Subscriber], write: Write) -> None:
    try:
        for start in range(0, len(watchers), SOCKETS_AT_ONCE):
            await write(watchers[start : start + SOCKETS_AT_ONCE])
            await asyncio.sleep(0)
    except Exception:
        logger.exception("An update could not be sent", extra={"table": table_id})

"""Writes to a table's spectators a slice at a time, so that a crowd delays nobody else."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Sequence

from games.live.updates.subscriber import Subscriber

logger = logging.getLogger(__name__)

SOCKETS_AT_ONCE = 100
MAX_QUEUED_UPDATES = 50

Write = Callable[[Sequence[Subscriber]], Awaitable[None]]


class FanOut:
    def __init__(self) -> None:
        self.on_caught_up: Callable[[], None] = lambda: None
        """Called when a table stops lagging."""
        self._queues: dict[str, deque[tuple[Sequence[Subscriber], Write]]] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    def lagging(self) -> set[str]:
        """The tables where an update is queued behind the one that is being written."""
        return {table_id for table_id, queue in self._queues.items() if queue}

    async def send(self, table_id: str, sockets: Sequence[Subscriber], write: Write) -> None:
        """Never waits for more than one slice. A full queue drops its oldest update."""
        if table_id in self._queues:
            self._queues[table_id].append((sockets, write))
        elif len(sockets) <= SOCKETS_AT_ONCE:
            await write(sockets)
        else:
            self._queues[table_id] = deque(maxlen=MAX_QUEUED_UPDATES)
            self._tasks[table_id] = asyncio.create_task(self._drain(table_id, sockets, write))

    async def flush(self, *, seconds: float | None = None) -> None:
        """Returns once every queued update has been written, or after `seconds`."""
        if self._tasks:
            await asyncio.wait(self._tasks.values(), timeout=seconds)

    async def _drain(self, table_id: str, sockets: Sequence[Subscriber], write: Write) -> None:
        queue = self._queues[table_id]
        while True:
            try:
                for start in range(0, len(sockets), SOCKETS_AT_ONCE):
                    await write(sockets[start : start + SOCKETS_AT_ONCE])
                    await asyncio.sleep(0)
            except Exception:
                logger.exception("An update could not be sent", extra={"table": table_id})
            if not queue:
                break
            sockets, write = queue.popleft()
            if not queue:
                self.on_caught_up()
        del self._queues[table_id], self._tasks[table_id]

"""Writes to a large crowd a slice at a time, while the dealer and other sockets go on."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence

from games.live.watcher import Watcher

SOCKETS_AT_ONCE = 100
MOST_UPDATES_WAITING = 50

Write = Callable[[Sequence[Watcher]], Awaitable[None]]


class Crowds:
    def __init__(self) -> None:
        self.on_caught_up: Callable[[], None] = lambda: None
        """Called when a table stops lagging."""
        self._backlogs: dict[str, deque[asyncio.Task[None]]] = {}

    def lagging(self) -> set[str]:
        """The tables with an update that waits for an earlier one to be written."""
        return {table_id for table_id, backlog in self._backlogs.items() if len(backlog) > 1}

    async def send(self, table_id: str, watchers: Sequence[Watcher], write: Write) -> None:
        """Waits only if the table's backlog is full, so no update is lost and few pile up."""
        if len(watchers) <= SOCKETS_AT_ONCE and table_id not in self._backlogs:
            await write(watchers)
            return
        backlog = self._backlogs.setdefault(table_id, deque())
        earlier = backlog[-1] if backlog else None
        backlog.append(asyncio.create_task(_in_slices(watchers, write, after=earlier)))
        backlog[-1].add_done_callback(lambda _: self._finish_one(table_id))
        if len(backlog) > MOST_UPDATES_WAITING:
            await asyncio.wait([backlog[0]])

    async def flush(self) -> None:
        """Returns once every crowd has had its updates."""
        if self._backlogs:
            await asyncio.wait([backlog[-1] for backlog in self._backlogs.values()])

    def _finish_one(self, table_id: str) -> None:
        (backlog := self._backlogs[table_id]).popleft()
        if not backlog:
            del self._backlogs[table_id]
        elif len(backlog) == 1:
            self.on_caught_up()


async def _in_slices(
    watchers: Sequence[Watcher], write: Write, *, after: asyncio.Task[None] | None
) -> None:
    if after:
        await asyncio.wait([after])
    for start in range(0, len(watchers), SOCKETS_AT_ONCE):
        await write(watchers[start : start + SOCKETS_AT_ONCE])
        await asyncio.sleep(0)

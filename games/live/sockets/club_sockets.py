"""Closes the sockets of anybody who has stopped being a member of their table's club."""

import asyncio
import contextvars
from collections.abc import Awaitable, Callable
from contextlib import suppress

from asgiref.sync import async_to_sync
from channels.db import database_sync_to_async

from games.live.connections import release_connection
from games.selectors.players.visibility import members_among
from games.services.errors import DATABASE_TROUBLE

# A page that removes a member checks at once. The interval is for the other servers.
SECONDS_BETWEEN_CHECKS = 1

Close = Callable[[], Awaitable[None]]


class ClubSockets:
    def __init__(self) -> None:
        self._open: dict[Close, tuple[str, int | None]] = {}
        self._task: asyncio.Task[None] | None = None

    def add(self, close: Close, club_id: str, player_id: int | None) -> None:
        self._open[close] = club_id, player_id
        if self._task is None:
            # The task gets a fresh context, because it outlives the socket that started it.
            self._task = asyncio.create_task(self._run(), context=contextvars.Context())

    def discard(self, close: Close) -> None:
        self._open.pop(close, None)
        if self._task and not self._open:
            self._task.cancel()
            self._task = None

    async def check(self) -> None:
        if not (sockets := dict(self._open)):
            return
        with suppress(*DATABASE_TROUBLE):
            read = database_sync_to_async(members_among, thread_sensitive=False)
            members = await read(set(sockets.values()))
            for close, visitor in sockets.items():
                if visitor not in members and close in self._open:
                    del self._open[close]
                    await close()

    def check_from_page(self) -> None:
        release_connection()
        async_to_sync(self.check)()

    async def _run(self) -> None:
        while True:
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)
            await self.check()


club_sockets = ClubSockets()

"""Knows the sockets of each table, and writes every update to them."""

from collections.abc import Awaitable, Callable

import orjson

from games.live.batch import Update


class Watcher:
    """One socket. It never gets a version that is older than one it has had."""

    def __init__(self, send: Callable[[str], Awaitable[None]]) -> None:
        self._send = send
        self._version = -1

    async def deliver(self, version: int, text: str) -> None:
        if version > self._version:
            self._version = version
            await self._send(text)


class Hub:
    def __init__(self) -> None:
        self._watchers: dict[str, set[Watcher]] = {}

    def join(self, table_id: str, watcher: Watcher) -> None:
        self._watchers.setdefault(table_id, set()).add(watcher)

    def leave(self, table_id: str, watcher: Watcher) -> None:
        watchers = self._watchers.get(table_id, set())
        watchers.discard(watcher)
        if not watchers:
            self._watchers.pop(table_id, None)

    def count(self, table_id: str) -> int:
        return len(self._watchers.get(table_id, ()))

    def is_watched(self, table_id: str) -> bool:
        return table_id in self._watchers

    async def publish(self, update: Update, *, only_to: Watcher | None = None) -> None:
        watchers = [only_to] if only_to else list(self._watchers.get(update.table_id, ()))
        if not watchers:
            return
        message = {
            "type": "update",
            **update.view,
            "events": [event.as_dict() for event in update.events],
            "watching": self.count(update.table_id),
        }
        text = orjson.dumps(message).decode()
        for watcher in watchers:
            await watcher.deliver(update.view["version"], text)


hub = Hub()

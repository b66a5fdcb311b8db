"""Knows the sockets of each table, and writes each its own view of every update."""

from collections import Counter
from functools import cache

import orjson

from games.live.batch import Update
from games.live.odds import OddsTeller
from games.live.watcher import Watcher
from games.selectors.table_view import view_of
from games.selectors.viewers import may_watch, member_ids


class Hub:
    def __init__(self) -> None:
        self._watchers: dict[str, set[Watcher]] = {}
        # The dealer's thread asks who is here, and must not walk a set that is changing.
        self._sockets: Counter[tuple[str, int | None]] = Counter()
        self._odds = OddsTeller()

    def join(self, table_id: str, watcher: Watcher) -> None:
        self._watchers.setdefault(table_id, set()).add(watcher)
        self._sockets[table_id, watcher.player_id] += 1

    def leave(self, table_id: str, watcher: Watcher) -> None:
        self._watchers[table_id].remove(watcher)
        if not self._watchers[table_id]:
            del self._watchers[table_id]
        self._sockets[table_id, watcher.player_id] -= 1
        if not self._sockets[table_id, watcher.player_id]:
            del self._sockets[table_id, watcher.player_id]

    def count(self, table_id: str) -> int:
        return len(self._watchers.get(table_id, ()))

    def is_watched(self, table_id: str) -> bool:
        return table_id in self._watchers

    def is_present(self, table_id: str, player_id: int | None) -> bool:
        return (table_id, player_id) in self._sockets

    async def publish(self, update: Update, *, only_to: Watcher | None = None) -> None:
        """Each member's view is encoded once, and so is the one that all others share."""
        state, table_id = update.state, update.table_id
        watchers = [only_to] if only_to else list(self._watchers.get(table_id, ()))
        members = member_ids(state)
        for watcher in watchers:
            watcher.is_member = watcher.player_id in members

        @cache
        def text_for(player_id: int | None) -> str:
            events = update.events if may_watch(state, player_id) else ()
            message = {
                "type": "update",
                **view_of(state, player_id),
                "events": [event.as_dict() for event in events],
                "watching": self.count(table_id),
                "now": update.now.timestamp(),
            }
            return orjson.dumps(message).decode()

        for watcher in sorted(watchers, key=lambda each: not each.is_member):
            text = text_for(watcher.player_id if watcher.is_member else None)
            await watcher.deliver(state.row.version, text)
        self._odds.follow(update, self._watchers.get(table_id, ()))


hub = Hub()

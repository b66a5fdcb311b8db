"""Knows the sockets of each table, and writes each its own view of every update."""

from collections import Counter
from collections.abc import Iterable, Sequence

from games.formats.record import Json
from games.live.batch import Update
from games.live.bulletin import Bulletin
from games.live.crowds import Crowds
from games.live.frame import Frame
from games.live.odds import OddsTeller
from games.live.watcher import Watcher
from games.services.errors import RefusedError
from games.services.servers import Audiences


class Hub:
    def __init__(self) -> None:
        self._watchers: dict[str, set[Watcher]] = {}
        # The dealer's thread asks who is here, and must not walk a set that is changing.
        self._sockets: Counter[tuple[str, int | None]] = Counter()
        self._count_elsewhere: Counter[str] = Counter()
        self._members_elsewhere: set[tuple[str, int]] = set()
        self._odds = OddsTeller()
        self._crowds = Crowds()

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

    def has_sockets_at(self, table_id: str) -> bool:
        """On this server. The next three count those of all servers."""
        return table_id in self._watchers

    def count(self, table_id: str) -> int:
        return len(self._watchers.get(table_id, ())) + self._count_elsewhere[table_id]

    def is_watched(self, table_id: str) -> bool:
        return self.count(table_id) > 0

    def is_present(self, table_id: str, player_id: int | None) -> bool:
        visitor = table_id, player_id
        return visitor in self._sockets or visitor in self._members_elsewhere

    def audiences(self) -> Audiences:
        return {
            table_id: (
                len(watchers),
                [w.player_id for w in watchers if w.is_member and w.player_id],
            )
            for table_id, watchers in self._watchers.items()
        }

    def hear_of(self, elsewhere: Iterable[Audiences]) -> set[str]:
        """Returns the tables with sockets here at which a member has come or gone elsewhere."""
        counts: Counter[str] = Counter()
        members: set[tuple[str, int]] = set()
        for audiences in elsewhere:
            for table_id, (count, player_ids) in audiences.items():
                counts[table_id] += count
                members.update((table_id, player_id) for player_id in player_ids)
        changed = {table_id for table_id, _ in members ^ self._members_elsewhere}
        self._count_elsewhere, self._members_elsewhere = counts, members
        return changed & self._watchers.keys()

    def versions(self) -> dict[str, int]:
        """By table, the version that all of its sockets have had."""
        return {
            table_id: min(watcher.version for watcher in watchers)
            for table_id, watchers in self._watchers.items()
        }

    async def publish(self, update: Update, *, only_to: Watcher | None = None) -> None:
        await self.deliver(Bulletin.of(update), only_to=only_to)

    async def deliver(self, bulletin: Bulletin, *, only_to: Watcher | None = None) -> None:
        """Members come first. Each one's view is encoded once, and so is that of all others."""
        table_id = bulletin.table_id
        frames: dict[int | None, Frame] = {}

        async def write(watchers: Sequence[Watcher]) -> None:
            for watcher in watchers:
                viewer = watcher.player_id if watcher.player_id in bulletin.members else None
                if viewer not in frames:
                    message = bulletin.message_for(viewer) | {"watching": self.count(table_id)}
                    frames[viewer] = Frame.of(message)
                await watcher.deliver(bulletin.version, frames[viewer])
            self._odds.follow(bulletin, watchers)

        watchers = [only_to] if only_to else self._watchers.get(table_id, ())
        behind = [watcher for watcher in watchers if watcher.version < bulletin.version]
        for watcher in behind:
            watcher.is_member = watcher.player_id in bulletin.members
        others = [] if only_to else [watcher for watcher in behind if not watcher.is_member]
        await write([watcher for watcher in behind if only_to or watcher.is_member])
        if others:
            await self._crowds.send(table_id, others, write)

    async def flush(self) -> None:
        """Returns once every crowd has had its updates."""
        await self._crowds.flush()

    async def tell_everybody(self, message: Json) -> None:
        """Those who have yet to get their first view are told after it."""
        frame = Frame.of(message)
        for watcher in [each for watchers in self._watchers.values() for each in watchers]:
            if watcher.has_view:
                await watcher.send(frame)

    async def send_away(self, table_id: str, refusal: RefusedError) -> None:
        for watcher in list(self._watchers.get(table_id, ())):
            await watcher.turn_away(refusal)


hub = Hub()

"""Knows the sockets of each table, and writes each its own view of every update."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from functools import partial

from games.formats.record import Json
from games.live.dealer.batch import Update
from games.live.updates.broadcast import Broadcast
from games.live.updates.fan_out import FanOut
from games.live.updates.frame import Frame
from games.live.updates.odds import OddsSender
from games.live.updates.subscriber import Subscriber
from games.services.errors import RefusedError
from games.services.servers import Audiences

MOST_HELD_BACK = 100


class Hub:
    def __init__(self) -> None:
        self._watchers: dict[str, set[Subscriber]] = {}
        # The dealer's thread asks who is here, and must not walk a set that is changing.
        self._sockets: Counter[tuple[str, int | None]] = Counter()
        self._count_elsewhere: Counter[str] = Counter()
        self._members_elsewhere: set[tuple[str, int]] = set()
        self._odds = OddsSender()
        self.fan_out = FanOut()

    def join(self, table_id: str, watcher: Subscriber) -> None:
        self._watchers.setdefault(table_id, set()).add(watcher)
        self._sockets[table_id, watcher.player_id] += 1

    def join_buffered(self, table_id: str, watcher: Subscriber) -> None:
        """Updates are buffered until `send_first_view`, since they may be older than it."""
        watcher.held_back = deque(maxlen=MOST_HELD_BACK)
        self.join(table_id, watcher)

    async def send_first_view(self, watcher: Subscriber, first_view: Update) -> None:
        """After the first view come the newer updates that passed while it was being read."""
        await self._write(Broadcast.of(first_view), {}, [watcher])
        while watcher.held_back:
            await self._write(watcher.held_back.popleft(), {}, [watcher])
        watcher.held_back = None

    def leave(self, table_id: str, watcher: Subscriber) -> None:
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

    def set_remote_audiences(self, elsewhere: Iterable[Audiences]) -> set[str]:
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

    async def publish(self, update: Update) -> None:
        await self.deliver(Broadcast.of(update))

    async def deliver(self, broadcast: Broadcast) -> None:
        """Members come first."""
        members: list[Subscriber] = []
        others: list[Subscriber] = []
        for watcher in self._watchers.get(broadcast.table_id, ()):
            if watcher.held_back is not None:
                watcher.held_back.append(broadcast)
            elif watcher.version < broadcast.version:
                (members if watcher.player_id in broadcast.members else others).append(watcher)
        write = partial(self._write, broadcast, {})
        await write(members)
        if others:
            await self.fan_out.send(broadcast.table_id, others, write)

    async def send_to_all(self, message: Json) -> None:
        """Those who have yet to get their first view are told after it."""
        frame = Frame.of(message)
        for watcher in [each for watchers in self._watchers.values() for each in watchers]:
            if watcher.has_view:
                await watcher.send(frame)

    async def close_sockets(self, table_id: str, refusal: RefusedError) -> None:
        for watcher in list(self._watchers.get(table_id, ())):
            await watcher.turn_away(refusal)

    async def _write(
        self, broadcast: Broadcast, frames: dict[int | None, Frame], watchers: Sequence[Subscriber]
    ) -> None:
        """Each member's view is encoded once, into `frames`, and so is that of all others."""
        behind = [watcher for watcher in watchers if watcher.version < broadcast.version]
        for watcher in behind:
            watcher.is_member = watcher.player_id in broadcast.members
            viewer = watcher.player_id if watcher.is_member else None
            if viewer not in frames:
                watching = self.count(broadcast.table_id)
                frames[viewer] = Frame.of(broadcast.message_for(viewer) | {"watching": watching})
            await watcher.deliver(broadcast.version, frames[viewer])
        self._odds.follow(broadcast, behind)


hub = Hub()

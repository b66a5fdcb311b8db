"""Knows the sockets at each table, and sends each socket its own view of every update."""

from collections import Counter, deque
from collections.abc import Collection, Iterable, Sequence
from functools import partial

import orjson

from games.formats.record import Json
from games.live.updates.broadcast import Broadcast, OwnBroadcast, Update
from games.live.updates.fan_out import FanOut
from games.live.updates.frame import Frame
from games.live.updates.odds import OddsSender
from games.live.updates.subscriber import Subscriber
from games.selectors.play.pieces import fields_of
from games.services.errors import RefusedError
from games.services.servers import Audiences

MAX_BUFFERED_UPDATES = 100


class Hub:
    def __init__(self) -> None:
        self.fan_out = FanOut()
        self._odds = OddsSender()
        self._sockets: dict[str, set[Subscriber]] = {}
        # The dealer's thread asks who is present, and cannot iterate over a set that is changing.
        self._present: Counter[tuple[str, int | None]] = Counter()
        self._remote_counts: Counter[str] = Counter()
        self._remote_members: Counter[tuple[str, int]] = Counter()

    def join(self, table_id: str, socket: Subscriber) -> None:
        self._sockets.setdefault(table_id, set()).add(socket)
        self._present[table_id, socket.player_id] += 1

    def join_buffered(self, table_id: str, socket: Subscriber) -> None:
        """Updates are buffered until `send_first_view`, since they may be older than that view."""
        socket.buffer = deque(maxlen=MAX_BUFFERED_UPDATES)
        self.join(table_id, socket)

    async def send_first_view(self, socket: Subscriber, first_view: Update) -> None:
        await self._write(OwnBroadcast(first_view), {}, [socket])
        while socket.buffer:
            await self._write(socket.buffer.popleft(), {}, [socket])
        socket.buffer = None

    def leave(self, table_id: str, socket: Subscriber) -> None:
        self._sockets[table_id].remove(socket)
        if not self._sockets[table_id]:
            del self._sockets[table_id]
        self._present[table_id, socket.player_id] -= 1
        if not self._present[table_id, socket.player_id]:
            del self._present[table_id, socket.player_id]

    def has_sockets_at(self, table_id: str) -> bool:
        """Looks at this server only. While it is true, the methods below count the others too."""
        return table_id in self._sockets

    def has_remote_sockets_at(self, table_id: str) -> bool:
        return self._remote_counts[table_id] > 0

    def count(self, table_id: str) -> int:
        return len(self._sockets.get(table_id, ())) + self._remote_counts.get(table_id, 0)

    def head_counts(self, table_id: str, seated: Collection[int]) -> Json:
        """`watching` counts every socket, and `spectators` leaves out those of these players."""
        spectators = watching = self.count(table_id)
        for player_id in seated:
            visitor = table_id, player_id
            spectators -= self._present.get(visitor, 0) + self._remote_members.get(visitor, 0)
        return {"watching": watching, "spectators": spectators}

    def is_watched(self, table_id: str) -> bool:
        return self.count(table_id) > 0

    def is_present(self, table_id: str, player_id: int | None) -> bool:
        visitor = table_id, player_id
        return visitor in self._present or visitor in self._remote_members

    def audiences(self) -> Audiences:
        """Leaves out a table that no socket has been shown yet, since its id may be any text."""
        return {
            table_id: (len(sockets), [s.player_id for s in sockets if s.is_member and s.player_id])
            for table_id, sockets in self._sockets.items()
            if any(socket.version >= 0 for socket in sockets)
        }

    def set_remote_audiences(self, servers: Iterable[Audiences]) -> set[str]:
        """Returns the tables where a member has come or gone on another server."""
        counts: Counter[str] = Counter()
        members: Counter[tuple[str, int]] = Counter()
        for audiences in servers:
            for table_id, (count, player_ids) in audiences.items():
                counts[table_id] += count
                members.update((table_id, player_id) for player_id in player_ids)
        changed = {table_id for table_id, _ in members.keys() ^ self._remote_members.keys()}
        self._remote_counts, self._remote_members = counts, members
        return changed

    def versions(self) -> dict[str, int]:
        """For each table open here, the latest version that all of its sockets have been sent."""
        return {table: min(s.version for s in sockets) for table, sockets in self._sockets.items()}

    async def publish(self, update: Update) -> None:
        await self.deliver(OwnBroadcast(update))

    async def deliver(self, broadcast: Broadcast) -> None:
        """Writes to the table's members first, and then to its spectators."""
        members: list[Subscriber] = []
        spectators: list[Subscriber] = []
        for socket in self._sockets.get(broadcast.table_id, ()):
            if socket.buffer is not None:
                socket.buffer.append(broadcast)
            elif socket.version < broadcast.version:
                (members if socket.player_id in broadcast.members else spectators).append(socket)
        write = partial(self._write, broadcast, {})
        if members:
            await write(members)
        if spectators:
            await self.fan_out.send(broadcast.table_id, spectators, write)

    async def send_to_all(self, message: Json) -> None:
        """Skips the sockets that are still waiting for their first view."""
        frame = Frame(orjson.dumps(message))
        for socket in [each for sockets in self._sockets.values() for each in sockets]:
            if socket.version >= 0:
                await socket.send(frame)

    async def close_sockets(self, table_id: str, refusal: RefusedError) -> None:
        for socket in list(self._sockets.get(table_id, ())):
            await socket.close(refusal)

    async def _write(
        self, broadcast: Broadcast, frames: dict[int | None, Frame], sockets: Sequence[Subscriber]
    ) -> None:
        """Encodes each view once, and keeps it in `frames` for the next slice of spectators."""
        written = []
        counts = fields_of(self.head_counts(broadcast.table_id, broadcast.seated))
        for socket in sockets:
            if socket.version < broadcast.version:
                socket.is_member = socket.player_id in broadcast.members
                viewer = socket.player_id if socket.is_member else None
                if viewer not in frames:
                    frames[viewer] = Frame(b"{%b,%b}" % (broadcast.message_for(viewer), counts))
                socket.version, socket.seated = broadcast.version, broadcast.seated
                await socket.send(frames[viewer])
                written.append(socket)
        self._odds.request(broadcast, written)


hub = Hub()

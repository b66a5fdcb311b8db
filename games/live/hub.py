"""Knows the sockets of each table, and writes each its own view of every update."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from functools import partial

from games.formats.record import Json
from games.live.batch import Update
from games.live.bulletin import Bulletin
from games.live.crowds import Crowds
from games.live.frame import Frame
from games.live.odds import OddsTeller
from games.live.watcher import Watcher
from games.services.errors import RefusedError
from games.services.servers import Audiences

MOST_HELD_BACK = 100


class Hub:
    def __init__(self) -> None:
        self._watchers: dict[str, set[Watcher]] = {}
        # The dealer's thread asks who is here, and must not walk a set that is changing.
        self._sockets: Counter[tuple[str, int | None]] = Counter()
        self._count_elsewhere: Counter[str] = Counter()
        self._members_elsewhere: set[tuple[str, int]] = set()
        self._odds = OddsTeller()
        self.crowds = Crowds()

    def join(self, table_id: str, watcher: Watcher) -> None:
        self._watchers.setdefault(table_id, set()).add(watcher)
        self._sockets[table_id, watcher.player_id] += 1

    def expect(self, table_id: str, watcher: Watcher) -> None:
        """It joins, but gets no update before `welcome`: one that is on its way may be old."""
        watcher.held_back = deque(maxlen=MOST_HELD_BACK)
        self.join(table_id, watcher)

    async def welcome(self, watcher: Watcher, first_view: Update) -> None:
        """After the first view come the newer updates that passed while it was being read."""
        await self._write(Bulletin.of(first_view), {}, [watcher])
        while watcher.held_back:
            await self._write(watcher.held_back.popleft(), {}, [watcher])
        watcher.held_back = None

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

    async def publish(self, update: Update) -> None:
        await self.deliver(Bulletin.of(update))

    async def deliver(self, bulletin: Bulletin) -> None:
        """Members come first."""
        members: list[Watcher] = []
        others: list[Watcher] = []
        for watcher in self._watchers.get(bulletin.table_id, ()):
            if watcher.held_back is not None:
                watcher.held_back.append(bulletin)
            elif watcher.version < bulletin.version:
                (members if watcher.player_id in bulletin.members else others).append(watcher)
        write = partial(self._write, bulletin, {})
        await write(members)
        if others:
            await self.crowds.send(bulletin.table_id, others, write)

    async def tell_everybody(self, message: Json) -> None:
        """Those who have yet to get their first view are told after it."""
        frame = Frame.of(message)
        for watcher in [each for watchers in self._watchers.values() for each in watchers]:
            if watcher.has_view:
                await watcher.send(frame)

    async def send_away(self, table_id: str, refusal: RefusedError) -> None:
        for watcher in list(self._watchers.get(table_id, ())):
            await watcher.turn_away(refusal)

    async def _write(
        self, bulletin: Bulletin, frames: dict[int | None, Frame], watchers: Sequence[Watcher]
    ) -> None:
        """Each member's view is encoded once, into `frames`, and so is that of all others."""
        behind = [watcher for watcher in watchers if watcher.version < bulletin.version]
        for watcher in behind:
            watcher.is_member = watcher.player_id in bulletin.members
            viewer = watcher.player_id if watcher.is_member else None
            if viewer not in frames:
                watching = self.count(bulletin.table_id)
                frames[viewer] = Frame.of(bulletin.message_for(viewer) | {"watching": watching})
            await watcher.deliver(bulletin.version, frames[viewer])
        self._odds.follow(bulletin, behind)


hub = Hub()

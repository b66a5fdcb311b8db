"""Keeps the sockets of a tournament's page up to date.

A large tournament takes hundreds of steps a second, so its sockets get no update for each. A feed
looks at the database at intervals, which also makes it work the same on any number of servers.
"""

import asyncio
import contextvars
import logging
from contextlib import suppress
from typing import ClassVar

import orjson
from channels.db import database_sync_to_async

from games.formats.record import Json
from games.live.outage import Outage
from games.live.site_time import site_time
from games.live.updates.frame import Frame
from games.live.updates.subscriber import Subscriber
from games.models import Tournament
from games.selectors.tournaments.view import Snapshot, read_tournament
from games.services.errors import DATABASE_TROUBLE, UnknownTournamentError

logger = logging.getLogger(__name__)

PLAYERS_LISTED = 100
SECONDS_BETWEEN_UPDATES = 0.5
# A crowd gets its updates less often, so that one tournament sends at most this many a second.
UPDATES_A_SECOND = 200
SOCKETS_AT_A_TIME = 50


class TournamentFeed:
    _open: ClassVar[dict[str, "TournamentFeed"]] = {}

    def __init__(self, tournament_id: str, outage: Outage) -> None:
        self._id, self._outage = tournament_id, outage
        self._sockets: set[Subscriber] = set()
        self._briefs: dict[Subscriber, Json] = {}
        """The sockets that want only the brief view, with the last that each was sent."""
        self._snapshot: Snapshot | None = None
        self._public = b""
        self._is_held = False
        # The task gets a fresh context, because it outlives the socket that started it.
        self._task = asyncio.create_task(self._run(), context=contextvars.Context())

    @classmethod
    async def join(
        cls, tournament_id: str, socket: Subscriber, outage: Outage, *, is_brief: bool
    ) -> None:
        if tournament_id not in cls._open:
            cls._open[tournament_id] = cls(tournament_id, outage)
        feed = cls._open[tournament_id]
        feed._sockets.add(socket)
        if is_brief:
            feed._briefs[socket] = {}
        await feed._send(socket)

    @classmethod
    def leave(cls, tournament_id: str, socket: Subscriber) -> None:
        feed = cls._open[tournament_id]
        feed._sockets.remove(socket)
        feed._briefs.pop(socket, None)
        if not feed._sockets:
            cls._open.pop(tournament_id)._task.cancel()

    async def _run(self) -> None:
        while True:
            try:
                with suppress(*DATABASE_TROUBLE):
                    await self._update()
                await self._report_outage()
            except UnknownTournamentError as gone:
                for socket in list(self._sockets):
                    await socket.close(gone)
            except Exception:
                logger.exception("Tournament %s cannot be shown", self._id)
            await asyncio.sleep(max(SECONDS_BETWEEN_UPDATES, len(self._sockets) / UPDATES_A_SECOND))

    async def _update(self) -> None:
        if snapshot := await database_sync_to_async(self._read_if_newer, thread_sensitive=False)():
            self._snapshot = snapshot
            self._public = orjson.dumps(snapshot.public(most_players=PLAYERS_LISTED))
        for n, socket in enumerate(list(self._sockets), start=1):
            await self._send(socket)
            if n % SOCKETS_AT_A_TIME == 0:
                await asyncio.sleep(0)  # the tables' updates need not wait for all of these

    def _read_if_newer(self) -> Snapshot | None:
        known = self._snapshot.row.version if self._snapshot else -1
        is_known = Tournament.objects.filter(pk=self._id, version=known).exists()
        return None if is_known else read_tournament(self._id)

    async def _send(self, socket: Subscriber) -> None:
        if not self._snapshot or socket.version >= self._snapshot.row.version:
            return
        socket.version = self._snapshot.row.version
        head = {"type": "update", "now": site_time.now().timestamp()}
        if socket not in self._briefs:
            own = orjson.dumps(head | self._snapshot.own(socket.player_id))
            # The public part is large, so it is encoded once and the two objects are joined.
            await socket.send(Frame(own[:-1] + b"," + self._public[1:]))
        elif (brief := self._snapshot.brief(socket.player_id)) != self._briefs[socket]:
            self._briefs[socket] = brief
            await socket.send(Frame(orjson.dumps(head | brief)))

    async def _report_outage(self) -> None:
        if self._is_held != (is_held := self._outage.cause is not None):
            self._is_held, frame = is_held, Frame(orjson.dumps(self._outage.message))
            for socket in list(self._sockets):
                await socket.send(frame)

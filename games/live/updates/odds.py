"""Computes a running game's odds on another thread, and sends them to the sockets that ask."""

import asyncio
import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import orjson

from games.live.updates.broadcast import Broadcast
from games.live.updates.frame import Frame
from games.live.updates.subscriber import Subscriber
from games.review.equity import Matchup
from games.selectors.play.odds import odds_message

logger = logging.getLogger(__name__)


class _Request(NamedTuple):
    version: int
    game: int
    matchup: Matchup
    sockets: set[Subscriber]


class OddsSender:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="odds")
        # Each table has one request at most. If the game moves on, a newer request replaces it.
        self._requests: dict[str, _Request] = {}
        self._task: asyncio.Task[None] | None = None

    def request(self, broadcast: Broadcast, sockets: Iterable[Subscriber]) -> None:
        """Queues the work and returns at once."""
        asking = [each for each in sockets if each.wants_odds]
        if not (asking and (matchup := broadcast.matchup())):
            return
        if not (asking := [each for each in asking if broadcast.may_watch(each.player_id)]):
            return
        request = _Request(broadcast.version, broadcast.game, matchup, set(asking))
        if waiting := self._requests.get(broadcast.table_id):
            # Spectators are served in slices, so a request can arrive after a newer one.
            older, request = sorted([waiting, request], key=lambda each: each.version)
            if (older.game, older.matchup) == (request.game, request.matchup):
                request.sockets.update(older.sockets)
        self._requests[broadcast.table_id] = request
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._send_all())

    async def _send_all(self) -> None:
        while self._requests:
            table_id = next(iter(self._requests))
            _, game, matchup, sockets = self._requests.pop(table_id)
            try:
                await self._send(game, matchup, sockets)
            except Exception:
                logger.exception("Odds could not be sent", extra={"table": table_id, "game": game})

    async def _send(self, game: int, matchup: Matchup, sockets: set[Subscriber]) -> None:
        if waiting := [each for each in sockets if each.last_odds != (game, matchup)]:
            loop = asyncio.get_running_loop()
            message = await loop.run_in_executor(self._thread, odds_message, game, matchup)
            frame = Frame(orjson.dumps(message))
            for socket in waiting:
                socket.last_odds = game, matchup
                await socket.send(frame)

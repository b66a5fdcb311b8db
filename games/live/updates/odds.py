"""Tells the sockets that ask for them a running game's odds, soon after the update itself."""

import asyncio
import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from games.live.updates.broadcast import Broadcast
from games.live.updates.frame import Frame
from games.live.updates.subscriber import Subscriber
from games.review.chances import Matchup
from games.selectors.play.odds import odds_message

logger = logging.getLogger(__name__)


class _Question(NamedTuple):
    version: int
    game: int
    matchup: Matchup
    watchers: set[Subscriber]


class OddsSender:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="odds")
        # One question a table: if the game moves on first, the newer one takes its place.
        self._questions: dict[str, _Question] = {}
        self._task: asyncio.Task[None] | None = None

    def follow(self, broadcast: Broadcast, watchers: Iterable[Subscriber]) -> None:
        """Returns at once."""
        asking = [w for w in watchers if w.wants_odds and broadcast.may_watch(w.player_id)]
        if not asking or not (matchup := broadcast.matchup()):
            return
        question = _Question(broadcast.version, broadcast.game, matchup, set(asking))
        if waiting := self._questions.get(broadcast.table_id):
            # A crowd asks in slices, and the last may come after the players' next question.
            older, question = sorted([waiting, question], key=lambda each: each.version)
            if (older.game, older.matchup) == (question.game, question.matchup):
                question.watchers.update(older.watchers)
        self._questions[broadcast.table_id] = question
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._answer_all())

    async def _answer_all(self) -> None:
        while self._questions:
            table_id = next(iter(self._questions))
            _, game, matchup, watchers = self._questions.pop(table_id)
            try:
                await self._answer(game, matchup, watchers)
            except Exception:
                logger.exception("Odds could not be sent", extra={"table": table_id, "game": game})

    async def _answer(self, game: int, matchup: Matchup, watchers: set[Subscriber]) -> None:
        if untold := [each for each in watchers if each.odds_told != (game, matchup)]:
            loop = asyncio.get_running_loop()
            message = await loop.run_in_executor(self._thread, odds_message, game, matchup)
            frame = Frame.of(message)
            for watcher in untold:
                watcher.odds_told = game, matchup
                await watcher.send(frame)

"""Tells the sockets that ask for them a running game's odds, soon after the update itself."""

import asyncio
import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor

import orjson

from games.live.batch import Update
from games.live.watcher import Watcher
from games.review.chances import Matchup
from games.selectors.odds import odds_message, open_matchup
from games.selectors.viewers import may_watch

logger = logging.getLogger(__name__)


class OddsTeller:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="odds")
        # One question a table: if the game moves on first, the newer one takes its place.
        self._questions: dict[str, tuple[int, Matchup, list[Watcher]]] = {}
        self._task: asyncio.Task[None] | None = None

    def follow(self, update: Update, watchers: Iterable[Watcher]) -> None:
        """Returns at once."""
        state = update.state
        asking = [each for each in watchers if each.wants_odds and may_watch(state, each.player_id)]
        is_fleeting = state.row.due_at is not None and state.row.due_at <= update.now
        if is_fleeting or not asking or not (matchup := open_matchup(state)):
            return
        self._questions[update.table_id] = state.row.game_number, matchup, asking
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._answer_all())

    async def _answer_all(self) -> None:
        while self._questions:
            table_id = next(iter(self._questions))
            try:
                await self._answer(*self._questions.pop(table_id))
            except Exception:
                logger.exception("Table %s: its odds could not be sent", table_id)

    async def _answer(self, game: int, matchup: Matchup, watchers: list[Watcher]) -> None:
        if untold := [each for each in watchers if each.odds_told != (game, matchup)]:
            loop = asyncio.get_running_loop()
            message = await loop.run_in_executor(self._thread, odds_message, game, matchup)
            text = orjson.dumps(message).decode()
            for watcher in untold:
                watcher.odds_told = game, matchup
                await watcher.send(text)

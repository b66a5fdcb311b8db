"""Runs slow bots in worker processes, a few at a time, so that no batch waits for a bot."""

import asyncio

from games.live.workers import Workers
from games.services.play.built_in_bots import DecisionNeededError
from games.services.tables.state import BotDecision, RunningGame

BOTS_AT_ONCE = 2
# After this long a slow bot frees its slot for other tables, and keeps running.
SECONDS_BEFORE_FREEING_SLOT = 2.0
SECONDS_BEFORE_GIVING_UP = 30.0

_workers = Workers(at_once=3 * BOTS_AT_ONCE)


class BotPool:
    def __init__(self) -> None:
        # People have slots of their own, so that they never queue behind tables of bots.
        self._for_people, self._for_bots = (asyncio.Semaphore(BOTS_AT_ONCE) for _ in range(2))
        self._running: dict[tuple[str, int], asyncio.Task[BotDecision]] = {}

    async def decide(self, bot_turn: DecisionNeededError) -> dict[int, BotDecision]:
        """Returns the decision by its turn number. Concurrent calls for one turn share one run."""
        key = bot_turn.table_id, bot_turn.turn
        if key not in self._running:
            self._running[key] = asyncio.create_task(self._run(bot_turn))
            self._running[key].add_done_callback(lambda _: self._running.pop(key))
        return {bot_turn.turn: await asyncio.shield(self._running[key])}

    async def decide_early(self, bot_turn: DecisionNeededError, running: RunningGame) -> None:
        running.early_decisions |= await self.decide(bot_turn)

    async def _run(self, bot_turn: DecisionNeededError) -> BotDecision:
        async with self._for_people if bot_turn.keeps_people_waiting else self._for_bots:
            action = asyncio.wrap_future(_workers.submit(bot_turn.think, SECONDS_BEFORE_GIVING_UP))
            await asyncio.wait([action], timeout=SECONDS_BEFORE_FREEING_SLOT)
        try:
            return await action
        except Exception as error:
            return error

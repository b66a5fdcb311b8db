"""Where bots think: a few at a time, and away from the dealer."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread

from games.engine import Action
from games.services.play.built_in_bots import DecisionNeededError
from games.services.tables.state import BotDecision

BOTS_AT_ONCE = 2
SECONDS_BEFORE_FREEING_SLOT = 0.5
SECONDS_BEFORE_GIVING_UP = 30.0


class BotPool:
    def __init__(self) -> None:
        self._places = asyncio.Semaphore(BOTS_AT_ONCE)
        self._under_way: dict[tuple[str, int], asyncio.Task[BotDecision]] = {}

    async def answer(self, question: DecisionNeededError) -> dict[int, BotDecision]:
        """All who ask about a turn while it is being thought over get the one thought."""
        key = question.table_id, question.turn
        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(self._think(question.think))
            self._under_way[key].add_done_callback(lambda _: self._under_way.pop(key))
        return {question.turn: await asyncio.shield(self._under_way[key])}

    async def _think(self, think: Callable[[], Action]) -> BotDecision:
        async with self._places:
            thought = _on_own_thread(think)
            await asyncio.wait([thought], timeout=SECONDS_BEFORE_FREEING_SLOT)
        try:
            return await asyncio.wait_for(thought, SECONDS_BEFORE_GIVING_UP)
        except Exception as error:
            return error


def _on_own_thread(think: Callable[[], Action]) -> asyncio.Future[Action]:
    """A thought that never ends would keep an executor's thread, and stop the server's exit."""
    thought: Future[Action] = Future()
    thought.set_running_or_notify_cancel()

    def run() -> None:
        try:
            thought.set_result(think())
        except Exception as error:
            thought.set_exception(error)

    Thread(target=run, name="thinker", daemon=True).start()
    return asyncio.wrap_future(thought)

"""Keeps the tallies up with the live tables, on a thread of its own."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.db import connections

from games.services.errors import DATABASE_TROUBLE
from games.services.history.tallies import count_finished_games

logger = logging.getLogger(__name__)

# A page counts what it needs for itself, so this can wait.
SECONDS_BEFORE_COUNTING = 5
# A page that finds wrong stats starts them again, and leaves most of the counting to this.
SECONDS_BETWEEN_LOOKS = 60
# Counting shares a core with the tables. Done in one go, it would slow them for a noticeable time.
GAMES_AT_A_TIME, SECONDS_OF_REST = 5, 0.05


class Counter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="counter")
        self._games_finished = asyncio.Event()

    def wake(self) -> None:
        self._games_finished.set()

    async def run(self) -> None:
        """It begins with any games that an earlier server left uncounted."""
        self._games_finished = asyncio.Event()
        while True:
            await asyncio.sleep(SECONDS_BEFORE_COUNTING)
            self._games_finished.clear()
            while await asyncio.get_running_loop().run_in_executor(self._thread, _count_some):
                await asyncio.sleep(SECONDS_OF_REST)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._games_finished.wait(), SECONDS_BETWEEN_LOOKS)


def _count_some() -> bool:
    """Whether there may be more."""
    try:
        if count_finished_games(most=GAMES_AT_A_TIME) == GAMES_AT_A_TIME:
            return True
    except DATABASE_TROUBLE:
        pass  # the dealer tells of that
    except Exception:
        logger.exception("Finished games could not be counted. The next one brings another try")
    connections.close_all()  # one that is kept could be dead by the next time
    return False

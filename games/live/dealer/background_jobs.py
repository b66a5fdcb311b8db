"""Keeps the tallies up with the live tables, on a thread of its own."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from channels.db import database_sync_to_async
from django.db import connections

from games.live.dealer.batch import Command
from games.live.site_time import site_time
from games.live.updates.hub import Hub
from games.services.errors import DATABASE_TROUBLE, RefusedError
from games.services.history.tallies import count_finished_games
from games.services.tables.abandoned import abandoned_tables, close_if_abandoned, record_visits

logger = logging.getLogger(__name__)

# A page counts what it needs for itself, so this can wait.
SECONDS_BEFORE_COUNTING = 5
# A page that finds wrong stats starts them again, and leaves most of the counting to this.
SECONDS_BETWEEN_LOOKS = 60
# Counting shares a core with the tables. Done in one go, it would slow them for a noticeable time.
GAMES_AT_A_TIME, SECONDS_OF_REST = 5, 0.05


class StatsUpdater:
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


# The first sweep waits as long, so those who come back to a server that was off find their table.
SECONDS_BETWEEN_SWEEPS = 30 * 60.0


async def close_abandoned_tables(hub: Hub, submit: Callable[[Command], Awaitable[None]]) -> None:
    find = database_sync_to_async(_find_abandoned, thread_sensitive=False)
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_SWEEPS)
        with suppress(*DATABASE_TROUBLE):
            for table_id in await find(list(hub.versions())):
                if not hub.is_watched(table_id):
                    with suppress(RefusedError):
                        await submit(Command(table_id, close_if_abandoned))


def _find_abandoned(open_here: Collection[str]) -> list[str]:
    now = site_time.now()
    record_visits(table_ids=open_here, now=now)
    return list(abandoned_tables(now).values_list("pk", flat=True))

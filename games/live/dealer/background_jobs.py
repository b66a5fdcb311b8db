"""Housekeeping that runs beside the dealer: updating the stats, and closing abandoned tables."""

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

# Stats are not urgent, because a page that shows them first counts the latest games itself.
SECONDS_BEFORE_COUNTING = 5
# A page that finds wrong stats resets them, so there can be work though no game has finished.
MAX_SECONDS_BETWEEN_COUNTS = 60
# Counting shares a core with the tables, so it is done in small pieces.
GAMES_AT_A_TIME, SECONDS_OF_REST = 10, 0.1
# The first sweep waits this long too, so that players can return after the server was off.
SECONDS_BETWEEN_SWEEPS = 30 * 60.0

_stats_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="stats")


async def update_stats(game_finished: asyncio.Event) -> None:
    """Counts finished games into the stats, starting with any left from before a restart."""
    while True:
        await asyncio.sleep(SECONDS_BEFORE_COUNTING)
        game_finished.clear()
        while await asyncio.get_running_loop().run_in_executor(_stats_thread, _count_some):
            await asyncio.sleep(SECONDS_OF_REST)
        with suppress(TimeoutError):
            await asyncio.wait_for(game_finished.wait(), MAX_SECONDS_BETWEEN_COUNTS)


def _count_some() -> bool:
    """Returns whether more games may be waiting."""
    try:
        if count_finished_games(most=GAMES_AT_A_TIME) == GAMES_AT_A_TIME:
            return True
    except DATABASE_TROUBLE:
        pass  # the dealer reports outages
    except Exception:
        logger.exception("Finished games could not be counted. This will be tried again")
    connections.close_all()  # an idle connection could be dead by the next count
    return False


async def close_abandoned_tables(hub: Hub, submit: Callable[[Command], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(SECONDS_BETWEEN_SWEEPS)
        with suppress(*DATABASE_TROUBLE):
            find = database_sync_to_async(_find_abandoned, thread_sensitive=False)
            for table_id in await find(list(hub.versions())):
                if not hub.is_watched(table_id):
                    with suppress(RefusedError):
                        await submit(Command(table_id, close_if_abandoned))


def _find_abandoned(open_here: Collection[str]) -> list[str]:
    now = site_time.now()
    record_visits(table_ids=open_here, now=now)
    return list(abandoned_tables(now).values_list("pk", flat=True))

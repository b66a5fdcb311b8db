"""Looks for abandoned tables now and then."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress

from channels.db import database_sync_to_async

from games.live.batch import Command
from games.live.hub import Hub
from games.live.site_time import site_time
from games.services.errors import DATABASE_TROUBLE, RefusedError
from games.services.tables.abandoned import abandoned_tables, close_if_abandoned, record_visits

# The first sweep waits as long, so those who come back to a server that was off find their table.
SECONDS_BETWEEN_SWEEPS = 30 * 60.0


async def sweep_for_ever(hub: Hub, submit: Callable[[Command], Awaitable[None]]) -> None:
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

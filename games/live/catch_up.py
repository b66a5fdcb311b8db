"""Sends sockets the versions that they were not told of, by reading the database."""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

from channels.db import database_sync_to_async
from django.utils import timezone

from games.live.batch import Update
from games.live.hub import Hub
from games.live.trouble import DATABASE_TROUBLE
from games.models import Table
from games.selectors.reading import read_table
from games.services.errors import UnknownTableError, UnshownTableError

logger = logging.getLogger(__name__)

# An update that is on its way has its events, so it should arrive first.
SECONDS_FOR_STRAGGLERS = 0.3


class CatchUp:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._is_wanted = asyncio.Event()

    def wake(self) -> None:
        self._is_wanted.set()

    async def run(self) -> None:
        while True:
            await self._is_wanted.wait()
            self._is_wanted.clear()
            with suppress(*DATABASE_TROUBLE):  # the dealer says so, and wakes this when it is over
                await self._catch_up()

    async def _catch_up(self) -> None:
        if not (sent := self._hub.versions()):
            return
        stored = await database_sync_to_async(_stored_versions, thread_sensitive=False)(sent)
        await asyncio.sleep(SECONDS_FOR_STRAGGLERS)
        for table_id, version in self._hub.versions().items():
            if version < stored.get(table_id, version):
                await self._send_latest(table_id)

    async def _send_latest(self, table_id: str) -> None:
        try:
            state = await database_sync_to_async(read_table, thread_sensitive=False)(table_id)
            await self._hub.publish(Update(state, timezone.now()))
        except UnknownTableError as gone:
            await self._hub.send_away(table_id, gone)
        except DATABASE_TROUBLE:
            raise
        except Exception:
            logger.exception("It cannot be shown", extra={"table": table_id})
            await self._hub.send_away(table_id, UnshownTableError())


def _stored_versions(table_ids: Iterable[str]) -> dict[str, int]:
    return dict(Table.objects.filter(pk__in=list(table_ids)).values_list("pk", "version"))

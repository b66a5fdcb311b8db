"""Sends sockets the versions that they were not told of, by reading the database.

It also tells them when their table has been deleted, whoever did that.
"""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

from channels.db import database_sync_to_async

from games.live.dealer.batch import Update
from games.live.site_time import site_time
from games.live.updates.hub import Hub
from games.live.updates.relay import Relay
from games.models import Table
from games.selectors.reading import read_table
from games.services.errors import DATABASE_TROUBLE, BrokenTableError, UnknownTableError

logger = logging.getLogger(__name__)

# An update that is on its way has its events, so it should arrive first.
SECONDS_FOR_STRAGGLERS = 0.3
SECONDS_FOR_RELAYED_STRAGGLERS = 1.5  # the server that sends it may be busy
SECONDS_BETWEEN_LOOKS_FOR_DELETED = 2


class CatchUp:
    def __init__(self, hub: Hub, relay: Relay | None) -> None:
        self._hub, self._relay = hub, relay
        self._is_wanted = asyncio.Event()

    def wake(self) -> None:
        self._is_wanted.set()

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_BETWEEN_LOOKS_FOR_DELETED):
                    await self._is_wanted.wait()
            was_woken = self._is_wanted.is_set()
            self._is_wanted.clear()
            with suppress(*DATABASE_TROUBLE):  # the dealer says so, and wakes this when it is over
                await self._catch_up(only_deleted=not was_woken)

    async def _catch_up(self, *, only_deleted: bool = False) -> None:
        if not (sent := self._hub.versions()):
            return
        stored = await database_sync_to_async(_stored_versions, thread_sensitive=False)(sent)
        for table_id in sent.keys() - stored.keys():
            if sent[table_id] >= 0:  # a socket that waits for its first view is told by that
                await self._hub.close_sockets(table_id, UnknownTableError())
        if only_deleted or not self._behind(stored):
            return
        is_relayed = self._relay and not self._relay.is_down
        await asyncio.sleep(
            SECONDS_FOR_RELAYED_STRAGGLERS if is_relayed else SECONDS_FOR_STRAGGLERS
        )
        for table_id in self._behind(stored):
            await self._send_latest(table_id)

    def _behind(self, stored: dict[str, int]) -> list[str]:
        sent = self._hub.versions()
        return [each for each, version in sent.items() if version < stored.get(each, version)]

    async def _send_latest(self, table_id: str) -> None:
        try:
            state = await database_sync_to_async(read_table, thread_sensitive=False)(table_id)
            await self._hub.publish(Update(state, site_time.now()))
        except UnknownTableError as gone:
            await self._hub.close_sockets(table_id, gone)
        except DATABASE_TROUBLE:
            raise
        except Exception:
            logger.exception("It cannot be shown", extra={"table": table_id})
            await self._hub.close_sockets(table_id, BrokenTableError())


def _stored_versions(table_ids: Iterable[str]) -> dict[str, int]:
    return dict(Table.objects.filter(pk__in=list(table_ids)).values_list("pk", "version"))

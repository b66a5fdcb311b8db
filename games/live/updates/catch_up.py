"""Compares the sockets' versions with the database, and sends any update that they have missed.

It also closes the sockets of a table that has been deleted.
"""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress

from channels.db import database_sync_to_async

from games.live.site_time import site_time
from games.live.updates.broadcast import Update
from games.live.updates.hub import Hub
from games.live.updates.relay import Relay
from games.models import Table
from games.selectors.reading import read_table
from games.services.errors import DATABASE_TROUBLE, BrokenTableError, UnknownTableError

logger = logging.getLogger(__name__)

# A late update is worth a short wait, because a view read from the database has no events.
GRACE_SECONDS = 0.3
GRACE_SECONDS_WITH_RELAY = 1.5  # the server that sends the update may be busy
SECONDS_BETWEEN_DELETION_CHECKS = 2


class CatchUp:
    def __init__(self, hub: Hub, relay: Relay | None) -> None:
        self._hub, self._relay = hub, relay
        self._woken = asyncio.Event()

    def wake(self) -> None:
        self._woken.set()

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._woken.wait(), SECONDS_BETWEEN_DELETION_CHECKS)
            was_woken = self._woken.is_set()
            self._woken.clear()
            with suppress(*DATABASE_TROUBLE):  # the dealer calls `wake` when the outage is over
                await self._catch_up(only_deleted=not was_woken)

    async def _catch_up(self, *, only_deleted: bool = False) -> None:
        if not (sent := self._hub.versions()):
            return
        stored = await database_sync_to_async(_stored_versions, thread_sensitive=False)(sent)
        for table_id in sent.keys() - stored.keys():
            if sent[table_id] >= 0:  # a new socket finds out when it reads its first view
                await self._hub.close_sockets(table_id, UnknownTableError())
        if only_deleted or not self._tables_behind(stored):
            return
        is_relayed = self._relay and not self._relay.is_down
        await asyncio.sleep(GRACE_SECONDS_WITH_RELAY if is_relayed else GRACE_SECONDS)
        for table_id in self._tables_behind(stored):
            await self._send_latest(table_id)

    def _tables_behind(self, stored: dict[str, int]) -> list[str]:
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
            logger.exception("The table cannot be shown", extra={"table": table_id})
            await self._hub.close_sockets(table_id, BrokenTableError())


def _stored_versions(table_ids: Iterable[str]) -> dict[str, int]:
    return dict(Table.objects.filter(pk__in=list(table_ids)).values_list("pk", "version"))

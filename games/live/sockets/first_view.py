"""Reads a table for somebody who has just arrived."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection

from games.live.dealer.loop import dealer
from games.live.dealer.schedule import version_of
from games.live.sockets.identity import identify, is_stranger
from games.models import Table
from games.selectors.reading import read_table
from games.services.errors import DATABASE_TROUBLE, BrokenTableError, RefusedError
from games.services.tables.state import TableState

logger = logging.getLogger(__name__)

_Answer = TypeVar("_Answer")
_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="arrivals")


async def who_is_at(headers: Mapping[str, str]) -> int | None:
    return None if is_stranger(headers) else await _ask(lambda: identify(headers))


async def current_state(table_id: str) -> TableState:
    """Not to be changed. A crowd that arrives together shares one reading."""
    return await _ask(lambda: _remembered_or_read(table_id))


def read_or_report(table_id: str) -> TableState:
    """One that is damaged goes to the dealer, who puts it aside for the admin to see."""
    try:
        return read_table(table_id)
    except (RefusedError, *DATABASE_TROUBLE):
        raise
    except Exception:
        row = Table.objects.get(pk=table_id)
        if not row.failure:  # or else the log has it already
            logger.exception("It cannot be shown", extra={"table": row.pk, "game": row.game_number})
            dealer.look_at_soon(table_id)
        raise BrokenTableError from None


def _remembered_or_read(table_id: str) -> TableState:
    state = dealer.snapshots.get(table_id)
    if not (state and (stamp := version_of(table_id)) and stamp.fits(state.row)):
        dealer.snapshots.put(state := read_or_report(table_id))
    return state


async def _ask(question: Callable[[], _Answer]) -> _Answer:
    def ask() -> _Answer:
        try:
            return question()
        except DATABASE_TROUBLE:
            connection.close()
            raise
        finally:
            if connection.vendor != "sqlite":  # it goes back to its pool. SQLite's is slow to open
                connection.close()

    context = contextvars.copy_context()  # for the log
    return await asyncio.get_running_loop().run_in_executor(_thread, context.run, ask)

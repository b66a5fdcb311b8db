"""Runs the sockets' database reads on one thread.

A trip to that thread and back costs more than most reads, so a crowd's reads share their trips.
"""

import asyncio
import contextvars
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from django.db import connection

from games.live.dealer.priority import give_way_on_loop
from games.live.outage import UnavailableError
from games.services.errors import DATABASE_TROUBLE

# A trip's sockets all go on in one turn of the event loop, while the tables wait.
MOST_READS_A_TRIP = 12
SECONDS_TO_GATHER = 0.005

_Result = TypeVar("_Result")
Read = Callable[[], Any]
Outcome = tuple[Any, Exception | None]


class ReadQueue:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="arrivals")
        self._waiting: deque[tuple[Read, asyncio.Future[Outcome]]] = deque()
        self._task: asyncio.Task[None] | None = None

    async def query(self, read: Callable[[], _Result]) -> _Result:
        reply: asyncio.Future[Outcome] = asyncio.Future()
        context = contextvars.copy_context()  # the log reads context variables
        self._waiting.append((partial(context.run, read), reply))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())
        result, error = await reply
        if error:
            raise error
        return result  # type: ignore[no-any-return]

    async def _run(self) -> None:
        loop = asyncio.get_running_loop()
        while size := min(len(self._waiting), MOST_READS_A_TRIP):
            reads, replies = zip(*(self._waiting.popleft() for _ in range(size)), strict=True)
            outcomes = await loop.run_in_executor(self._thread, _read_all, reads)
            for reply, outcome in zip(replies, outcomes, strict=True):
                if not reply.cancelled():  # its socket may have closed meanwhile
                    reply.set_result(outcome)
            if size > 1:  # a socket that comes alone never waits
                await asyncio.sleep(SECONDS_TO_GATHER if size < MOST_READS_A_TRIP else 0)
                await give_way_on_loop()


def _read_all(reads: tuple[Read, ...]) -> list[Outcome]:
    outcomes = list(map(_outcome_of, reads))
    # PostgreSQL's connection goes back to its pool. SQLite's is slow to open, and is kept.
    if connection.vendor != "sqlite":
        connection.close()
    return outcomes


def _outcome_of(read: Read) -> Outcome:
    try:
        return read(), None
    except DATABASE_TROUBLE:
        connection.close()
        return None, UnavailableError()
    except Exception as error:
        return None, error


query = ReadQueue().query

"""Lets the dealer go before long work on other threads.

Otherwise it would queue for Python's interpreter again after each of its queries and writes.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event
from time import monotonic

MAX_PAUSE_SECONDS = 0.005  # so that the work goes on, slowly, beside a dealer who never rests
LOOK_AGAIN_SECONDS = 0.001

_is_clear = Event()
_is_clear.set()


@contextmanager
def going_first() -> Iterator[None]:
    _is_clear.clear()
    try:
        yield
    finally:
        _is_clear.set()


def give_way() -> None:
    """Long work calls this between small pieces."""
    _is_clear.wait(MAX_PAUSE_SECONDS)


async def give_way_on_loop() -> None:
    """The same for work on the event loop. It pauses for at least one turn."""
    until = monotonic() + MAX_PAUSE_SECONDS
    await asyncio.sleep(0)
    while not _is_clear.is_set() and monotonic() < until:
        await asyncio.sleep(LOOK_AGAIN_SECONDS)

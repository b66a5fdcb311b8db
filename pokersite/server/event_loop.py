"""Keeps the event loop working when it has thousands of connections."""

import asyncio
import select
from collections import deque
from collections.abc import Callable
from selectors import EVENT_READ, EVENT_WRITE, BaseSelector, SelectorKey

from games.live.dealer.priority import give_way_on_loop

SOCKETS_PER_SELECT = 500
# The longest that a wait on the first slice of sockets can delay the other slices.
LONGEST_WAIT_SECONDS = 0.005

Ready = list[tuple[SelectorKey, int]]


class CallQueue:
    """Makes a few of its calls at a time, and lets the tables play in between."""

    def __init__(self, calls_per_turn: int) -> None:
        self._calls_per_turn = calls_per_turn
        self._waiting: deque[Callable[[], None]] = deque()
        self._task: asyncio.Task[None] | None = None

    def add(self, call: Callable[[], None]) -> None:
        self._waiting.append(call)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._waiting:
            for _ in range(min(self._calls_per_turn, len(self._waiting))):
                asyncio.get_running_loop().call_soon(self._waiting.popleft())
            await give_way_on_loop()


def select_in_slices(selector: BaseSelector, timeout: float | None = None) -> Ready:
    """Replaces `selector.select` on Windows, where Python's `select` takes only 512 sockets.

    Twisted needs the event loop that is built on `select`. This function may return before the
    timeout with nothing ready, which asyncio allows.
    """
    keys = list(selector.get_map().values())
    first, *others = (
        keys[at : at + SOCKETS_PER_SELECT] for at in range(0, len(keys), SOCKETS_PER_SELECT)
    )
    ready = [each for other in others for each in _select(other, 0)]
    if ready:
        timeout = 0
    elif others and (timeout is None or timeout > LONGEST_WAIT_SECONDS):
        timeout = LONGEST_WAIT_SECONDS
    return _select(first, timeout) + ready


def _select(keys: list[SelectorKey], timeout: float | None) -> Ready:
    readers = [key.fd for key in keys if key.events & EVENT_READ]
    writers = [key.fd for key in keys if key.events & EVENT_WRITE]
    # Windows reports a failed attempt to connect in the third list.
    readable, writable, failed = map(set, select.select(readers, writers, writers, timeout))
    writable |= failed
    return [
        (key, events)
        for key in keys
        if (events := EVENT_READ * (key.fd in readable) | EVENT_WRITE * (key.fd in writable))
    ]

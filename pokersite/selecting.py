"""Lets the event loop watch any number of connections on Windows.

Twisted needs the loop that is built on `select`, and there Python's `select` takes 512 sockets.
"""

import select
from selectors import EVENT_READ, EVENT_WRITE, BaseSelector, SelectorKey

SOCKETS_AT_ONCE = 500
# While it waits on one slice, the others go unheard for this long.
LONGEST_WAIT_SECONDS = 0.005

Ready = list[tuple[SelectorKey, int]]


def select_in_slices(selector: BaseSelector, timeout: float | None = None) -> Ready:
    """Stands in for `selector.select`. It may return early with nothing, which asyncio allows."""
    keys = list(selector.get_map().values())
    first, *others = (
        keys[at : at + SOCKETS_AT_ONCE] for at in range(0, len(keys), SOCKETS_AT_ONCE)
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

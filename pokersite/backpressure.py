"""Makes a streamed answer wait for its reader. Daphne alone would keep all of it in memory."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

STALL_SECONDS = 300


class _Valve:
    """A Twisted producer: the connection pauses it while its buffer is full."""

    def __init__(self) -> None:
        self.has_room = asyncio.Event()
        self.has_room.set()
        self.pauseProducing = self.has_room.clear
        self.resumeProducing = self.stopProducing = self.has_room.set


@asynccontextmanager
async def waiting_for_reader(request: Any) -> AsyncIterator[None]:
    """Ends once the connection has room again after what was written to it meanwhile."""
    valve, channel = _Valve(), request.channel
    channel.registerProducer(valve, streaming=True)
    try:
        yield
        await asyncio.wait_for(valve.has_room.wait(), STALL_SECONDS)
    except TimeoutError:
        channel.transport.abortConnection()  # or it would hold a thread for ever
    finally:
        channel.unregisterProducer()

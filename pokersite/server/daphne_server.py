"""Runs Daphne, and starts and stops the dealer with it."""

import asyncio
import sys
from contextlib import suppress

from daphne import server
from twisted.internet.defer import Deferred

from games.live.dealer.loop import dealer
from pokersite.server.daphne_internals.bounded_server import BoundedServer
from pokersite.server.garbage import collect_garbage

MOST_OPEN_FILES = 65_536
# The dealer releases the GIL for each SQL statement. By default it would wait 5 ms to get it back.
THREAD_TURN_SECONDS = 0.0005


class Server(BoundedServer):
    def run(self) -> None:
        _allow_many_connections()
        # Daphne has no ASGI lifespan, so the reactor starts and stops the dealer.
        server.reactor.callWhenRunning(dealer.start)
        server.reactor.addSystemEventTrigger(
            "before", "shutdown", lambda: Deferred.fromFuture(asyncio.ensure_future(self._stop()))
        )
        self._collector = server.twisted_loop.create_task(collect_garbage())
        sys.setswitchinterval(THREAD_TURN_SECONDS)
        super().run()

    async def _stop(self) -> None:
        self._collector.cancel()
        self.stop_listening()
        await dealer.stop()
        await self.close_connections()


def _allow_many_connections() -> None:
    """A process often starts with room for 1,024 files, which one client could fill."""
    if sys.platform != "win32":
        import resource

        now, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = MOST_OPEN_FILES if ceiling < 0 else min(ceiling, MOST_OPEN_FILES)
        if 0 <= now < most:
            with suppress(ValueError, OSError):  # macOS allows fewer than it reports
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, ceiling))

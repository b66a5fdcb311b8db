"""Daphne, with the dealer."""

import asyncio
from typing import Any

from daphne import server
from twisted.internet.defer import Deferred

from games.live.dealer import dealer
from pokersite.backpressure import waiting_for_reader


class Server(server.Server):  # type: ignore[misc]
    def run(self) -> None:
        # Daphne has no ASGI lifespan, so the reactor starts and stops the dealer.
        server.reactor.callWhenRunning(dealer.start)
        server.reactor.addSystemEventTrigger("before", "shutdown", self._shut_down)
        super().run()

    def _shut_down(self) -> Deferred[None]:
        return Deferred.fromFuture(asyncio.ensure_future(dealer.stop()))

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message.get("more_body") and protocol.channel:  # a stream, and still connected
            async with waiting_for_reader(protocol):
                await super().handle_reply(protocol, message)
        else:
            await super().handle_reply(protocol, message)

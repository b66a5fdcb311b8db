"""Daphne, with the dealer."""

from typing import Any

from daphne import server

from games.live.dealer import dealer
from pokersite.backpressure import waiting_for_reader


class Server(server.Server):  # type: ignore[misc]
    def run(self) -> None:
        # Daphne has no ASGI lifespan, so the reactor starts and stops the dealer.
        server.reactor.callWhenRunning(dealer.start)
        server.reactor.addSystemEventTrigger("before", "shutdown", dealer.stop)
        super().run()

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message.get("more_body") and protocol.channel:  # a stream, and still connected
            async with waiting_for_reader(protocol):
                await super().handle_reply(protocol, message)
        else:
            await super().handle_reply(protocol, message)

"""Daphne, with the dealer."""

from daphne import server

from games.live.dealer import dealer


class Server(server.Server):  # type: ignore[misc]
    def run(self) -> None:
        # Daphne has no ASGI lifespan, so the reactor starts and stops the dealer.
        server.reactor.callWhenRunning(dealer.start)
        server.reactor.addSystemEventTrigger("before", "shutdown", dealer.stop)
        super().run()

"""Daphne's server, with our connections in place of its own."""

import asyncio
from functools import partial
from selectors import SelectSelector
from time import monotonic
from typing import Any

from daphne import server
from twisted.internet import tcp

from games import limits
from games.live.updates.frame import DIRECT_WRITER
from pokersite.server.daphne_internals.http import Channel, Request, waiting_for_reader
from pokersite.server.daphne_internals.transports import accept_a_few
from pokersite.server.daphne_internals.websocket import GOING_AWAY, Socket, with_options_of
from pokersite.server.event_loop import CallQueue, select_in_slices

_CHECKS_AT_ONCE = 10
_SECONDS_BETWEEN_CHECKS = 5


class BoundedServer(server.Server):  # type: ignore[misc]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.websocket_max_message_size = self.websocket_max_frame_size = limits.MESSAGE_BYTES
        self._ports: list[Any] = []
        self._checks = CallQueue(_CHECKS_AT_ONCE)
        server.reactor.seconds = monotonic  # so that setting the clock affects no timer
        selector = server.twisted_loop._selector
        if isinstance(selector, SelectSelector):  # as on Windows
            selector.select = partial(select_in_slices, selector)  # type: ignore[method-assign]

    def listen_success(self, port: Any) -> None:
        """Daphne calls this after it has made its factories, and before any connection."""
        self._ports.append(port)
        self.ws_factory.protocol = with_options_of(self.ws_factory)
        port.doRead = partial(accept_a_few, port)
        self.http_factory.buildProtocol = self._new_channel
        super().listen_success(port)

    def _new_channel(self, address: Any) -> Channel:
        channel = Channel()
        channel.factory, channel.requestFactory = self.http_factory, Request
        return channel

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, Socket) and isinstance(protocol.transport, tcp.Server):
            scope[DIRECT_WRITER] = protocol.write_directly
        return super().create_application(protocol, scope)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if message.get("more_body") and protocol.channel:  # a stream, and still connected
            async with waiting_for_reader(protocol):
                await super().handle_reply(protocol, message)
        else:
            await super().handle_reply(protocol, message)

    def timeout_checker(self) -> None:
        """Checks a few connections at a time. Daphne would ping them all while tables wait."""
        for protocol in self.connections:
            self._checks.add(protocol.check_timeouts)
        server.reactor.callLater(_SECONDS_BETWEEN_CHECKS, self.timeout_checker)

    def stop_listening(self) -> None:
        for port in self._ports:
            port.stopListening()

    async def close_connections(self) -> None:
        """Closes the sockets, gives their tasks a moment to end, and cancels the rest."""
        for protocol in list(self.connections):
            if isinstance(protocol, Socket):
                protocol.close_with(GOING_AWAY)
        tasks = [each.get("application_instance") for each in self.connections.values()]
        if running := {task for task in tasks if task and not task.done()}:
            _, stuck = await asyncio.wait(running, timeout=limits.GOODBYE_SECONDS)
            for task in stuck:
                task.cancel()
            await asyncio.wait(running, timeout=limits.GOODBYE_SECONDS)

    def kill_all_applications(self) -> None:
        """Does nothing. Daphne would cancel every task before `close_connections` has run."""

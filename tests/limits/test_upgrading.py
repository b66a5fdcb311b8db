"""What is left of an HTTP connection once it has become a WebSocket."""

import asyncio
import weakref
from unittest.mock import AsyncMock, Mock

from daphne.http_protocol import HTTPFactory
from daphne.ws_protocol import WebSocketFactory
from twisted.internet.testing import StringTransport

from pokersite.server.daphne_internals.bounded_server import BoundedServer
from pokersite.server.daphne_internals.websocket import Socket
from tests.limits import wire


class Transport(StringTransport):
    dataBuffer, offset, _tempDataLen = b"", 0, 0  # noqa: N815 (Twisted's names)


def test_the_request_is_freed_without_the_garbage_collector():
    server = BoundedServer(AsyncMock(), ["tcp:0"])
    server.connections, server.http_factory = {}, HTTPFactory(server)
    server.ws_factory = WebSocketFactory(server)
    server.listen_success(Mock(spec=["doRead"]))

    async def upgrade():
        channel, handshake = server._new_channel(None), wire.handshake("abc")
        channel.makeConnection(Transport())
        channel.dataReceived(handshake[:-2])
        request = weakref.ref(channel.requests[0])
        channel.dataReceived(handshake[-2:])
        assert request() is None
        (socket,) = server.connections
        assert isinstance(socket, Socket)
        socket.openHandshakeTimeoutCall.cancel()

    asyncio.run(upgrade())

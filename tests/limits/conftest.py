import socket
from types import SimpleNamespace

import pytest
from daphne.ws_protocol import WebSocketFactory
from twisted.internet import tcp

from pokersite.server.daphne_internals import transports
from pokersite.server.daphne_internals.websocket import Socket
from tests.limits import wire


@pytest.fixture
def ends():
    """A socket on one of Twisted's real connections, and the reader's end of that."""
    near, far = socket.socketpair()
    with near, far:
        protocol = Socket()
        protocol.transport = tcp.Connection(near, protocol, wire.Reactor())
        protocol.transport.connected = True
        protocol.transport.registerProducer(transports.Producer(protocol._catch_up), True)
        protocol.state = protocol.STATE_OPEN
        protocol.client_addr = None
        protocol.sendMessage = lambda payload, binary: protocol.transport.write(payload + b"\n")
        yield protocol, far


@pytest.fixture
def real_ends(ends):
    """The same, with autobahn making its own frames."""
    protocol, reader = ends
    del protocol.sendMessage
    protocol.factory = WebSocketFactory(SimpleNamespace())
    protocol._connectionMade()
    protocol.openHandshakeTimeoutCall.cancel()
    protocol.state = protocol.STATE_OPEN
    reader.setblocking(False)
    return protocol, reader

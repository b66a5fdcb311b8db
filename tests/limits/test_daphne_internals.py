"""Fails when Daphne, Twisted or autobahn change the private parts that the server builds on."""

import inspect
import socket

import pytest
from twisted.internet import tcp

from games import limits
from pokersite import daphne_internals
from pokersite.daphne_internals import BoundedServer, Channel, Request, Socket

OVERRIDDEN = {
    Channel: "connectionMade connectionLost dataReceived resetTimeout requestDone _send100Continue",
    Request: "gotLength handleContentChunk requestReceived",
    Socket: "connectionMade connectionLost onFrameBegin onMessage serverSend sendPong"
    " dropConnection check_timeouts",
    BoundedServer: "listen_success handle_reply kill_all_applications",
}
USED = {
    Channel: "_savedTimeOut _path",
    Request: "_parsePOSTFormSubmission",
    Socket: "application_queue current_frame failByDrop sendCloseFrame",
    BoundedServer: "connections http_factory ws_factory websocket_max_message_size",
}


def names_in(kind):
    functions = [each for base in kind.__mro__[1:] for each in vars(base).values()]
    codes = [inspect.unwrap(each).__code__ for each in functions if inspect.isfunction(each)]
    return {name for code in codes for name in code.co_names}


@pytest.mark.parametrize("kind", OVERRIDDEN)
def test_what_is_overridden_or_used_is_still_there(kind):
    assert [name for name in OVERRIDDEN[kind].split() if not hasattr(kind.__base__, name)] == []
    assert set(USED[kind].split()) <= names_in(kind)


class Reactor:
    """It does nothing, so the test says when the connection writes."""

    def __getattr__(self, name):
        return lambda *_: None


@pytest.fixture
def ends():
    """A socket on one of Twisted's real connections, and the reader's end of that."""
    near, far = socket.socketpair()
    with near, far:
        protocol = Socket()
        protocol.transport = tcp.Connection(near, protocol, Reactor())
        protocol.transport.connected = True
        protocol.transport.registerProducer(daphne_internals._Producer(protocol._catch_up), True)
        protocol.state = protocol.STATE_OPEN
        protocol.client_addr = None
        protocol.sendMessage = lambda payload, binary: protocol.transport.write(payload + b"\n")
        yield protocol, far


def test_a_slow_reader_skips_to_the_newest_update(ends):
    protocol, reader = ends
    for version in range(100):
        protocol.serverSend(f'{{"type":"update","version":{version}}}'.ljust(limits.BODY_BYTES))
    assert daphne_internals._unsent_bytes(protocol.transport) == 4 * (limits.BODY_BYTES + 1)
    received = b""
    while daphne_internals._unsent_bytes(protocol.transport):
        protocol.transport.doWrite()
        received += reader.recv(limits.MIB)
    assert received.split() == [b'{"type":"update","version":%d}' % n for n in (0, 1, 2, 3, 99)]


def test_a_socket_that_is_closing_does_not_stop_an_update_for_the_others(ends):
    protocol, _ = ends
    del protocol.sendMessage
    protocol.state = protocol.STATE_CLOSING
    protocol.serverSend('{"type":"update"}')
    assert daphne_internals._unsent_bytes(protocol.transport) == 0

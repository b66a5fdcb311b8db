"""Fails when Daphne, Twisted or autobahn change the private parts that the server builds on."""

import asyncio
import inspect
import socket
from contextlib import ExitStack
from selectors import BaseSelector
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from twisted.internet import protocol as twisted_protocol
from twisted.internet import tcp
from twisted.internet.error import ConnectionLost
from twisted.python.failure import Failure

from games import limits
from games.live.dealer import priority
from games.live.updates.frame import Frame
from pokersite.server.daphne_internals import transports
from pokersite.server.daphne_internals.bounded_server import BoundedServer, server
from pokersite.server.daphne_internals.http import Channel, Request
from pokersite.server.daphne_internals.websocket import Socket
from pokersite.server.event_loop import CallQueue
from tests.limits import wire
from tests.support.site import PATIENCE

OVERRIDDEN = {
    Channel: "connectionMade connectionLost dataReceived resetTimeout requestDone _send100Continue",
    Request: "gotLength handleContentChunk requestReceived handle_exception",
    Socket: "connectionMade connectionLost dataReceived onFrameBegin onMessage serverSend"
    " sendPong dropConnection check_timeouts",
    BoundedServer: "listen_success create_application handle_reply timeout_checker"
    " kill_all_applications",
}
USED = {
    Channel: "_savedTimeOut _path requests",
    Request: "_parsePOSTFormSubmission _response_started",
    Socket: "application_queue current_frame failByDrop sendCloseFrame CONFIG_ATTRS last_ping"
    " is_closed data inside_message autoPingTimeoutCall",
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


def test_the_event_loop_still_has_its_selector_where_it_was():
    assert isinstance(server.twisted_loop._selector, BaseSelector)


def test_a_slow_reader_skips_to_the_newest_update(ends):
    protocol, reader = ends
    for version in range(100):
        protocol.serverSend(f'{{"type":"update","version":{version}}}'.ljust(limits.BODY_BYTES))
    assert transports.unsent_bytes(protocol.transport) == 4 * (limits.BODY_BYTES + 1)
    received = b""
    while transports.unsent_bytes(protocol.transport):
        protocol.transport.doWrite()
        received += reader.recv(limits.MIB)
    assert received.split() == [b'{"type":"update","version":%d}' % n for n in (0, 1, 2, 3, 99)]


def test_a_socket_that_is_closing_does_not_stop_an_update_for_the_others(ends):
    protocol, _ = ends
    del protocol.sendMessage
    protocol.state = protocol.STATE_CLOSING
    protocol.serverSend('{"type":"update"}')
    assert transports.unsent_bytes(protocol.transport) == 0


def everything_sent(protocol, reader):
    received = b""
    while True:
        protocol.transport.doWrite()
        try:
            received += reader.recv(limits.MIB)
        except BlockingIOError:
            return received


@pytest.mark.parametrize("length", [2, 125, 126, 2**16 - 1, 2**16])
def test_a_frame_written_directly_is_the_one_that_daphne_would_send(real_ends, length):
    protocol, reader = real_ends
    frame = Frame("é".encode().ljust(length))
    protocol.write_directly(frame)
    at_once = reader.recv(limits.MIB)
    protocol.serverSend(frame.text)
    assert at_once == everything_sent(protocol, reader)


def test_direct_frames_keep_their_order_when_the_kernel_takes_only_a_part(real_ends):
    protocol, reader = real_ends
    protocol.transport.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    frames = [Frame(str(number).encode().ljust(20_000)) for number in range(6)]
    for frame in frames[:3]:
        protocol.write_directly(frame)
    received = reader.recv(limits.MIB)  # now there is room, but earlier bytes are still waiting
    assert 0 < len(received) < 20_000
    for frame in frames[3:]:
        protocol.write_directly(frame)
    received += everything_sent(protocol, reader)
    assert received == b"".join(frame.on_the_wire for frame in frames)


def test_a_slow_reader_of_direct_frames_skips_to_the_newest_too(real_ends):
    protocol, reader = real_ends
    update = b'{"type":"update","version":%d}'
    frames = [Frame((update % version).ljust(limits.BODY_BYTES)) for version in range(100)]
    for frame in frames:
        protocol.write_directly(frame)
    received = everything_sent(protocol, reader)
    assert received.endswith(frames[-1].on_the_wire)
    assert len(received) < limits.UNSENT_BYTES_TO_DROP


def test_a_direct_frame_to_a_reader_who_has_gone_ends_the_connection(real_ends):
    protocol, reader = real_ends
    reader.close()
    protocol.write_directly(Frame(b"{}"))
    assert isinstance(protocol.transport.doWrite(), ConnectionLost)


def test_no_direct_frame_follows_the_closing_one(real_ends):
    protocol, reader = real_ends
    protocol.state = protocol.STATE_CLOSING
    protocol.write_directly(Frame(b"{}"))
    assert everything_sent(protocol, reader) == b""


def test_only_a_few_connections_are_accepted_at_a_time():
    accepted = []
    factory = twisted_protocol.Factory()
    factory.buildProtocol = accepted.append
    port = tcp.Port(0, factory, interface="127.0.0.1", reactor=wire.Reactor())
    port.startListening()
    with port.socket, ExitStack() as waiting:
        for _ in range(10):
            waiting.enter_context(socket.create_connection(port.socket.getsockname()))
        for so_far in (4, 8, 10):
            transports.accept_a_few(port)
            assert len(accepted) == so_far


async def counts_by_turn(count, until):
    """The count after each turn of the loop that changed it."""
    counts = [0]
    async with asyncio.timeout(PATIENCE):
        while counts[-1] < until:
            await asyncio.sleep(0)
            if count() != counts[-1]:
                counts.append(count())
    return counts[1:]


@pytest.mark.parametrize("dealer_rests", [True, False])
def test_queued_calls_wait_for_the_dealer_but_not_for_ever(monkeypatch, dealer_rests):
    monkeypatch.setattr(priority, "monotonic", lambda: clock[0])
    clock, queue, call = [0], CallQueue(calls_per_turn=1), Mock()

    async def call_twice():
        with ExitStack() as batch:
            batch.enter_context(priority.going_first())
            queue.add(call)
            queue.add(call)
            for _ in range(20):
                await asyncio.sleep(0)
            assert call.call_count == 1
            if dealer_rests:
                batch.close()
            else:
                clock[0] = priority.MAX_PAUSE_SECONDS
            await counts_by_turn(lambda: call.call_count, until=2)

    asyncio.run(call_twice())


def test_first_requests_are_read_one_on_each_turn_of_the_loop():
    near, far = socket.socketpair()
    reactor, reading, received = wire.Reactor(), [], []
    reactor.addReader = reading.append
    lines = [
        tcp.Connection(near, SimpleNamespace(dataReceived=received.append), reactor)
        for _ in range(5)
    ]

    async def arrive_at_once():
        for transport in lines:
            transport.connected = True
            transports.queue_before_first_read(transport)
            transport.doRead()
        return await counts_by_turn(lambda: len(reading), until=5)

    with near, far:
        far.send(b"GET")
        assert (asyncio.run(arrive_at_once()), received) == ([1, 2, 3, 4, 5], [])
        reading[0].doRead()
    assert (reading, received) == (lines, [b"GET"])


def test_lost_connections_are_closed_a_few_on_each_turn_of_the_loop():
    reasons = []
    protocol = SimpleNamespace(connectionLost=reasons.append)

    async def fail_at_once():
        for _ in range(7):
            transport = tcp.Connection(socket.socket(), protocol, wire.Reactor())
            transports.queue_before_close(transport)
            transport.connectionLost(Failure(ConnectionLost()))
        return await counts_by_turn(lambda: len(reasons), until=7)

    assert asyncio.run(fail_at_once()) == [3, 6, 7]


def test_a_usual_message_is_read_at_once_and_a_flood_waits_its_turn(real_ends):
    protocol, _ = real_ends
    messages = []
    protocol.onMessage = lambda payload, _: messages.append(payload)
    protocol.websocket_version, protocol.inside_message, protocol.current_frame = 13, False, None
    protocol.transport.reactor.addReader = lambda _: messages.append("reading")
    protocol.transport.reactor.removeReader = lambda _: messages.append("paused")

    async def read():
        protocol.dataReceived(wire.frame(wire.TEXT, b"usual"))
        protocol.dataReceived(wire.frame(wire.TEXT, b"flood") * 50)
        assert messages == [b"usual", "paused"]
        await counts_by_turn(lambda: messages.count(b"flood"), until=50)

    asyncio.run(read())
    assert messages[2:] == ["reading", *[b"flood"] * 50]


def test_every_connection_is_checked_but_not_all_in_one_go(monkeypatch):
    monkeypatch.setattr(server, "reactor", wire.Reactor())
    bounded = BoundedServer(None, ["tcp:0"])
    bounded.connections = {Mock(): {} for _ in range(25)}

    async def check():
        bounded.timeout_checker()
        calls = [each.check_timeouts.mock_calls for each in bounded.connections]
        return await counts_by_turn(lambda: sum(map(len, calls)), until=25)

    assert asyncio.run(check()) == [10, 20, 25]

"""Limits what Daphne buffers for a connection, which is otherwise unbounded in both directions.

All use of private parts of Daphne, Twisted and autobahn is here, and a test checks each of them.
"""

# ruff: noqa: N802, N803 (the names are Twisted's)

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from selectors import SelectSelector
from time import monotonic, time
from typing import Any

from daphne import server  # first, since it chooses the reactor
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.http import HttpResponse
from twisted.internet import tcp
from twisted.web import http

from games import limits
from games.live.updates.frame import DIRECT_WRITER, Frame
from games.services.errors import RefusedError
from games.web.api.errors import TooManyError
from games.web.error_responses import early_response
from games.web.quotas import client_at
from pokersite.guard import uploads
from pokersite.guard.bucket import Bucket
from pokersite.server.event_loop import CallQueue, select_in_slices
from pokersite.server.proxies import is_trusted_proxy

GOING_AWAY, POLICY_VIOLATION = 1001, 1008
_UPDATE = '{"type":"update"'
_READ_BYTES = 1024  # all the frames of one read are parsed before anything else can run
# Limits for one turn of the event loop. Twisted would take hundreds, and hold up every table.
_ACCEPTS_AT_ONCE, _FIRST_REQUESTS_AT_ONCE, _CHECKS_AT_ONCE = 8, 2, 10
_SECONDS_BETWEEN_CHECKS = 2
_LOOK_AGAIN_SECONDS = 0.02
# Daphne fails on any of these that is not ASCII.
_UNUSED_HEADERS = ("Daphne-Root-Path", "Sec-WebSocket-Protocol")

_connections: Counter[str] = Counter()
_first_reads = CallQueue(_FIRST_REQUESTS_AT_ONCE)


def _client_of(transport: Any) -> str:
    return client_at(transport.getPeer().host)


def _count_as_closed(transport: Any) -> None:
    _connections[client := _client_of(transport)] -= 1
    if not _connections[client]:
        del _connections[client]


def _accept_a_few(port: Any) -> None:
    port.numberAccepts = _ACCEPTS_AT_ONCE
    type(port).doRead(port)


def _queue_before_first_read(transport: Any) -> None:
    def queue() -> None:
        del transport.doRead
        transport.pauseProducing()
        _first_reads.add(transport.resumeProducing)

    transport.doRead = queue


def _check_all(protocols: list[Any]) -> None:
    for protocol in protocols:
        protocol.check_timeouts()


def _unsent_bytes(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


_HTTPChannel: Any = http.HTTPChannel  # most of its methods have no types


class Channel(_HTTPChannel):  # type: ignore[misc]
    """An HTTP connection, until it is upgraded to a WebSocket."""

    is_refused = False

    def connectionMade(self) -> None:
        self.timeOut = limits.REQUEST_SECONDS
        super().connectionMade()
        _queue_before_first_read(self.transport)
        _connections[client := _client_of(self.transport)] += 1
        is_over = settings.RATE_LIMITS and _connections[client] > limits.CONNECTIONS
        # A proxy's connections belong to many clients, whom only the guard can tell apart.
        if is_over and not is_trusted_proxy(self.transport.getPeer().host):
            refusal = TooManyError("Your address has too many connections open.")
            self.refuse(early_response("/api/", refusal))
            self.loseConnection()

    def connectionLost(self, reason: Any) -> None:
        _count_as_closed(self.transport)
        super().connectionLost(reason)

    def dataReceived(self, data: bytes) -> None:
        if not self.is_refused:
            super().dataReceived(data)

    def resetTimeout(self) -> None:
        """Does nothing, so that a trickle of bytes cannot keep a request open."""

    def requestDone(self, request: Any) -> None:
        # Twisted sets no time-out after a connection's last answer, which may never be read.
        self._savedTimeOut = None
        self.setTimeout(limits.REQUEST_SECONDS)
        super().requestDone(request)

    def _send100Continue(self) -> None:
        if not self.is_refused:
            super()._send100Continue()

    def refuse(self, response: HttpResponse) -> None:
        """Answers, then discards input for a while: a client that is cut off reads no answer."""
        self.is_refused = True
        response["Connection"] = "close"
        status = f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n"
        self.transport.write(status.encode() + response.serialize())
        self.transport.loseWriteConnection()
        self.setTimeout(limits.LINGER_SECONDS)


_uploading: dict["Request", float] = {}
"""With the time at which each began."""


class Request(WebRequest):  # type: ignore[misc]
    _size = 0
    _has_arrived = False
    _most_bytes = limits.BODY_BYTES

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._parsePOSTFormSubmission = False  # Django does that, and not on the event loop
        self.channel.setTimeout(limits.REQUEST_SECONDS)

    def gotLength(self, length: int | None) -> None:
        """The length is None if the body comes in chunks."""
        if _unsent_bytes(self.channel.transport) > limits.UNSENT_BYTES_TO_DROP:
            self.channel.is_refused = True  # the client sends requests and reads no answers
            self.channel.transport.abortConnection()
        cookies = "; ".join(self.requestHeaders.getRawHeaders("Cookie", [])) if length != 0 else ""
        if uploads.may_upload(self._route(), cookies) or self._takes_upload_place(length):
            self._most_bytes = limits.UPLOAD_BYTES
            self.channel.setTimeout(limits.UPLOAD_SECONDS)
        super().gotLength(length if self._admits(length or 0) else 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._size += len(data)
        if self._admits(self._size):
            super().handleContentChunk(data)

    def requestReceived(self, *line: bytes) -> None:
        self._has_arrived = True
        if self.channel.is_refused:
            self.channel.setTimeout(limits.LINGER_SECONDS)
        else:
            for name in _UNUSED_HEADERS:
                self.requestHeaders.removeHeader(name)
            super().requestReceived(*line)

    def handle_exception(self, exception: Exception) -> None:
        """Cuts off an answer that has begun, so that the client cannot mistake it for complete.

        Daphne would begin a second answer, and the error from that would end its clean-up loop.
        """
        if not self._response_started:
            super().handle_exception(exception)
        elif self.channel:
            self.channel.transport.abortConnection()

    def _takes_upload_place(self, length: int | None) -> bool:
        is_large = length is None or length > limits.BODY_BYTES
        if not (is_large and uploads.is_open_to_all(self._route())) or self.channel.is_refused:
            return False
        if len(_uploading) >= limits.UPLOADS_AT_ONCE:
            loser = next((each for each in _uploading if each._has_stalled()), self)
            refusal = TooManyError("The server is busy with other uploads. Try again in a minute.")
            loser.channel.refuse(early_response(self._route(), refusal))
            if loser is self:
                return False
            del _uploading[loser]
        _uploading[self] = monotonic()
        self.notifyFinish().addBoth(lambda _: _uploading.pop(self, None))
        return True

    def _has_stalled(self) -> bool:
        seconds = monotonic() - _uploading[self] - limits.UPLOAD_GRACE_SECONDS
        return not self._has_arrived and self._size < seconds * limits.UPLOAD_BYTES_A_SECOND

    def _admits(self, size: int) -> bool:
        if size > self._most_bytes and not self.channel.is_refused:
            self.channel.refuse(self._too_large())
        return not self.channel.is_refused

    def _too_large(self) -> HttpResponse:
        lacks_pass = (
            self._route() == uploads.upload_path() and self._most_bytes == limits.BODY_BYTES
        )
        if lacks_pass and b"text/html" in (self.getHeader(b"Accept") or b""):
            return uploads.redirect_to_form()
        message = f"A body has at most {self._most_bytes} bytes."
        return early_response(self._route(), RefusedError("too_large", message))

    def _route(self) -> str:
        return str(self.channel._path.partition(b"?")[0].decode("latin-1"))


class Socket(WebSocketProtocol):  # type: ignore[misc]
    _newest_update: str | None = None
    _behind_since: float | None = None
    _is_paused = False

    def connectionMade(self) -> None:
        super().connectionMade()
        self.failByDrop = False  # so that a close frame names the cause
        self._control_frames = Bucket(limits.CONTROL_FRAMES)
        self.transport.bufferSize = _READ_BYTES
        self.transport.unregisterProducer()
        self.transport.registerProducer(_Producer(on_room=self._catch_up), streaming=True)

    def connectionLost(self, reason: Any) -> None:
        _count_as_closed(self.transport)
        super().connectionLost(reason)

    def onFrameBegin(self) -> None:
        is_new_message = self.current_frame.opcode in (1, 2)  # the guard counts those
        if not (is_new_message or self._control_frames.take()):
            self.close_with(POLICY_VIOLATION)
        if self.state != self.STATE_OPEN and not self._control_frames.take():
            self.transport.pauseProducing()  # stop reading a flood until the close times out
        super().onFrameBegin()

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        if self.state == self.STATE_OPEN:
            super().onMessage(payload, isBinary)
            if not self._is_paused and self.application_queue.qsize() > limits.UNHANDLED_MESSAGES:
                self._read_as_fast_as_handled()

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self.state != self.STATE_OPEN:
            return  # autobahn would raise, and the other sockets would miss the update
        if (unsent := _unsent_bytes(self.transport)) > limits.UNSENT_BYTES_TO_SKIP:
            self._behind_since = self._behind_since or monotonic()
            if not binary and content.startswith(_UPDATE):
                self._newest_update = content
                return
            if unsent > limits.UNSENT_BYTES_TO_DROP:
                self._drop()
                return
        if self._newest_update:
            self._send_newest_update()
        super().serverSend(content, binary)

    def write_directly(self, frame: Frame) -> None:
        """A faster `serverSend`: if nothing is buffered, the frame goes straight to the kernel."""
        transport, data = self.transport, frame.on_the_wire
        is_clear = not (transport.dataBuffer or transport._tempDataLen or self._newest_update)
        if not (is_clear and self.state == self.STATE_OPEN):
            self.serverSend(frame.text)
        elif (sent := transport.writeSomeData(data)) != len(data):
            # If the write failed, Twisted gets the same error and closes the connection.
            transport.write(data[sent:] if isinstance(sent, int) else data)

    def sendPong(self, payload: bytes) -> None:
        if _unsent_bytes(self.transport) <= limits.UNSENT_BYTES_TO_SKIP:
            super().sendPong(payload)

    def dropConnection(self, abort: bool = False) -> None:
        self._behind_since = monotonic()  # a graceful close waits for a client that may never read
        super().dropConnection(abort)

    def check_timeouts(self) -> None:
        self.last_ping: float = min(self.last_ping, time())  # the clock may have been set back
        if self._behind_since and monotonic() - self._behind_since > limits.STALLED_SOCKET_SECONDS:
            self._drop()
        super().check_timeouts()

    def close_with(self, code: int) -> None:
        """Unlike ASGI's close, this takes any code."""
        if self.state == self.STATE_OPEN:
            self._send_newest_update()
            self.sendCloseFrame(code=code)

    def _drop(self) -> None:
        self.dropConnection(abort=True)
        self.transport.abortConnection()  # in case a graceful close had begun

    def _catch_up(self) -> None:
        self._behind_since = None
        self._send_newest_update()

    def _send_newest_update(self) -> None:
        update, self._newest_update = self._newest_update, None
        if update and self.state == self.STATE_OPEN:
            super().serverSend(update)

    def _read_as_fast_as_handled(self) -> None:
        is_waiting = self.application_queue.qsize() > limits.UNHANDLED_MESSAGES
        self._is_paused = is_waiting and self.state == self.STATE_OPEN
        if self._is_paused:
            self.transport.pauseProducing()
            server.reactor.callLater(_LOOK_AGAIN_SECONDS, self._read_as_fast_as_handled)
        elif self.state != self.STATE_CLOSED:
            self.transport.resumeProducing()


def _with_options_of(factory: Any) -> type[Socket]:
    """Puts autobahn's options on a class. Each socket would otherwise copy and format them all."""
    options = {name: getattr(factory, name) for name in Socket.CONFIG_ATTRS}
    functions = {name: staticmethod(each) for name, each in options.items() if callable(each)}
    return type("Socket", (Socket,), options | functions | {"CONFIG_ATTRS": ()})


class _Producer:
    """Twisted pauses it when a connection's buffer is full, and resumes it when that is empty."""

    def __init__(self, on_room: Any, on_full: Any = lambda: None) -> None:
        self.pauseProducing = on_full
        self.resumeProducing = self.stopProducing = on_room


@asynccontextmanager
async def waiting_for_reader(request: Any) -> AsyncIterator[None]:
    """After the block has written, waits until the connection's buffer has room again."""
    has_room, channel = asyncio.Event(), request.channel
    has_room.set()
    channel.registerProducer(_Producer(has_room.set, has_room.clear), streaming=True)
    try:
        yield
        await asyncio.wait_for(has_room.wait(), limits.STALLED_DOWNLOAD_SECONDS)
    except TimeoutError:
        channel.transport.abortConnection()  # a stalled download would hold a thread for ever
    finally:
        channel.unregisterProducer()


class BoundedServer(server.Server):  # type: ignore[misc]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.websocket_max_message_size = self.websocket_max_frame_size = limits.MESSAGE_BYTES
        self._ports: list[Any] = []
        self._checks = CallQueue(calls_per_turn=1)
        server.reactor.seconds = monotonic  # so that setting the clock affects no timer
        selector = server.twisted_loop._selector
        if isinstance(selector, SelectSelector):  # as on Windows
            selector.select = partial(select_in_slices, selector)  # type: ignore[method-assign]

    def listen_success(self, port: Any) -> None:
        """Daphne calls this after it has made its factories, and before any connection."""
        self._ports.append(port)
        self.ws_factory.protocol = _with_options_of(self.ws_factory)
        port.doRead = partial(_accept_a_few, port)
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
        protocols = list(self.connections)
        for start in range(0, len(protocols), _CHECKS_AT_ONCE):
            self._checks.add(partial(_check_all, protocols[start : start + _CHECKS_AT_ONCE]))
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

"""A connection once it is a WebSocket."""

# ruff: noqa: N802, N803 (the names are Twisted's)

from functools import partial
from time import monotonic, time
from typing import Any

from daphne import server
from daphne.ws_protocol import WebSocketProtocol

from games import limits
from games.live.updates.frame import Frame, short_text_in
from pokersite.guard.bucket import Bucket
from pokersite.server.daphne_internals.transports import (
    Producer,
    count_as_closed,
    queue_before_close,
    unsent_bytes,
)
from pokersite.server.event_loop import CallQueue

GOING_AWAY, POLICY_VIOLATION = 1001, 1008
_UPDATE = '{"type":"update"'
_READ_BYTES = 1024  # all the frames of one read are parsed before anything else can run
_LONG_READ_BYTES = 400  # more than a usual message, and room for dozens of a flood's frames
_LOOK_AGAIN_SECONDS = 0.02

_long_reads = CallQueue(calls_per_turn=1)


class Socket(WebSocketProtocol):  # type: ignore[misc]
    _newest_update: str | None = None
    _behind_since: float | None = None
    _is_paused = False

    def connectionMade(self) -> None:
        super().connectionMade()
        self._opened_at = monotonic()
        self.failByDrop = False  # so that a close frame names the cause
        self._control_frames = Bucket(limits.CONTROL_FRAMES)
        self.transport.bufferSize = _READ_BYTES
        queue_before_close(self.transport)
        self.transport.unregisterProducer()
        self.transport.registerProducer(Producer(on_room=self._catch_up), streaming=True)

    def connectionLost(self, reason: Any) -> None:
        count_as_closed(self.transport)
        super().connectionLost(reason)
        del self.is_closed  # it refers to this socket, which only a full collection would then free

    def dataReceived(self, data: bytes) -> None:
        if (text := short_text_in(data)) and self._is_between_messages():
            self.onMessage(text, False)  # most messages, without the cost of autobahn's parser
        elif len(data) < _LONG_READ_BYTES or self.state == self.STATE_CONNECTING:
            super().dataReceived(data)
        else:
            self.transport.pauseProducing()
            _long_reads.add(partial(self._read_on, data))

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
        if (unsent := unsent_bytes(self.transport)) > limits.UNSENT_BYTES_TO_SKIP:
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
        if unsent_bytes(self.transport) <= limits.UNSENT_BYTES_TO_SKIP:
            super().sendPong(payload)

    def dropConnection(self, abort: bool = False) -> None:
        self._behind_since = monotonic()  # a graceful close waits for a client that may never read
        super().dropConnection(abort)

    def duration(self) -> float:
        """Daphne's reads the time of day, so setting the clock forward would close the socket."""
        return monotonic() - self._opened_at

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

    def _is_between_messages(self) -> bool:
        """False while a pong is due too, since autobahn counts any message as that pong."""
        return self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )

    def _read_on(self, data: bytes) -> None:
        self.transport.resumeProducing()  # first, since the frames may pause it again
        super().dataReceived(data)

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


def with_options_of(factory: Any) -> type[Socket]:
    """Puts autobahn's options on a class. Each socket would otherwise copy and format them all."""
    options = {name: getattr(factory, name) for name in Socket.CONFIG_ATTRS}
    functions = {name: staticmethod(each) for name, each in options.items() if callable(each)}
    return type("Socket", (Socket,), options | functions | {"CONFIG_ATTRS": ()})

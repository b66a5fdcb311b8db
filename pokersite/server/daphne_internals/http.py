"""An HTTP connection and its requests."""

# ruff: noqa: N802 (the names are Twisted's)

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings
from django.http import HttpResponse
from twisted.web import http

from games import limits
from games.web.api.errors import TooManyError
from games.web.error_responses import early_response
from pokersite.guard.uploads import Body
from pokersite.server.daphne_internals.transports import (
    Producer,
    count_as_closed,
    count_as_open,
    queue_before_first_read,
    unsent_bytes,
)
from pokersite.server.proxies import is_trusted_proxy

# Daphne fails on any of these that is not ASCII.
_UNUSED_HEADERS = ("Daphne-Root-Path", "Sec-WebSocket-Protocol")

_HTTPChannel: Any = http.HTTPChannel  # most of its methods have no types


class Channel(_HTTPChannel):  # type: ignore[misc]
    """An HTTP connection, until it is upgraded to a WebSocket."""

    is_refused = False

    def connectionMade(self) -> None:
        self.timeOut = limits.REQUEST_SECONDS
        super().connectionMade()
        queue_before_first_read(self.transport)
        is_over = count_as_open(self.transport) > limits.CONNECTIONS and settings.RATE_LIMITS
        # A proxy's connections belong to many clients, whom only the guard can tell apart.
        if is_over and not is_trusted_proxy(self.transport.getPeer().host):
            refusal = TooManyError("Your address has too many connections open.")
            self.refuse(early_response("/api/", refusal))
            self.loseConnection()

    def connectionLost(self, reason: Any) -> None:
        count_as_closed(self.transport)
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


class Request(WebRequest):  # type: ignore[misc]
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._parsePOSTFormSubmission = False  # Django does that, and not on the event loop
        self.channel.setTimeout(limits.REQUEST_SECONDS)

    def gotLength(self, length: int | None) -> None:
        """The length is None if the body comes in chunks."""
        if unsent_bytes(self.channel.transport) > limits.UNSENT_BYTES_TO_DROP:
            self.channel.is_refused = True  # the client sends requests and reads no answers
            self.channel.transport.abortConnection()
        if not self.channel.is_refused:
            path = self.channel._path.partition(b"?")[0].decode("latin-1")
            header = partial(_header, self.requestHeaders)
            self._body = body = Body(path, header, length, self.channel.refuse)
            if body.is_upload:
                self.channel.setTimeout(limits.UPLOAD_SECONDS)
                self.notifyFinish().addBoth(lambda _: body.give_up_place())
        super().gotLength(0 if self.channel.is_refused else length)

    def handleContentChunk(self, data: bytes) -> None:
        if not self.channel.is_refused and self._body.admits(len(data)):
            super().handleContentChunk(data)

    def requestReceived(self, *line: bytes) -> None:
        if self.channel.is_refused:
            self.channel.setTimeout(limits.LINGER_SECONDS)
        else:
            self._body.has_arrived = True
            for name in _UNUSED_HEADERS:
                self.requestHeaders.removeHeader(name)
            channel = self.channel
            super().requestReceived(*line)
            if self.transport is None:  # a WebSocket has taken the connection over
                # These would keep the request until a full collection, which every table waits for.
                channel.requests.clear()
                self.server.connections.pop(self, None)

    def handle_exception(self, exception: Exception) -> None:
        """Cuts off an answer that has begun, so that the client cannot mistake it for complete.

        Daphne would begin a second answer, and the error from that would end its clean-up loop.
        """
        if not self._response_started:
            super().handle_exception(exception)
        elif self.channel:
            self.channel.transport.abortConnection()


def _header(headers: Any, name: str) -> str:
    return b"; ".join(headers.getRawHeaders(name.encode(), [])).decode("latin-1")


@asynccontextmanager
async def waiting_for_reader(request: Any) -> AsyncIterator[None]:
    """After the block has written, waits until the connection's buffer has room again."""
    has_room, channel = asyncio.Event(), request.channel
    has_room.set()
    channel.registerProducer(Producer(has_room.set, has_room.clear), streaming=True)
    try:
        yield
        await asyncio.wait_for(has_room.wait(), limits.STALLED_DOWNLOAD_SECONDS)
    except TimeoutError:
        channel.transport.abortConnection()  # a stalled download would hold a thread for ever
    finally:
        channel.unregisterProducer()

"""What HTTP and WebSocket need of Twisted's connections."""

from collections import Counter
from functools import partial
from typing import Any

from games.web.quotas import client_at
from pokersite.server.event_loop import CallQueue

# Limits for one turn of the event loop. Twisted would take hundreds, and hold up every table.
_ACCEPTS_AT_ONCE, _FIRST_REQUESTS_AT_ONCE, _CLOSES_AT_ONCE = 4, 1, 3

_connections: Counter[str] = Counter()
_first_reads, _closes = CallQueue(_FIRST_REQUESTS_AT_ONCE), CallQueue(_CLOSES_AT_ONCE)


def count_as_open(transport: Any) -> int:
    """Returns how many connections its client now has."""
    _connections[client := _client_of(transport)] += 1
    return _connections[client]


def count_as_closed(transport: Any) -> None:
    _connections[client := _client_of(transport)] -= 1
    if not _connections[client]:
        del _connections[client]


def accept_a_few(port: Any) -> None:
    port.numberAccepts = _ACCEPTS_AT_ONCE
    type(port).doRead(port)


def queue_before_first_read(transport: Any) -> None:
    def queue() -> None:
        del transport.doRead
        transport.pauseProducing()
        _first_reads.add(transport.resumeProducing)

    transport.doRead = queue


def queue_before_close(transport: Any) -> None:
    """When a network fails, all its connections are lost in one turn of the event loop."""

    def queue(reason: Any) -> None:
        vars(transport).pop("connectionLost", None)  # Twisted may report one loss twice
        _closes.add(partial(transport.connectionLost, reason))

    transport.connectionLost = queue


def unsent_bytes(transport: Any) -> int:
    return int(len(transport.dataBuffer) - transport.offset + transport._tempDataLen)


def _client_of(transport: Any) -> str:
    return client_at(transport.getPeer().host)


class Producer:
    """Twisted pauses it when a connection's buffer is full, and resumes it when that is empty."""

    def __init__(self, on_room: Any, on_full: Any = lambda: None) -> None:
        self.pauseProducing = on_full
        self.resumeProducing = self.stopProducing = on_room

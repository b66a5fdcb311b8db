"""A message as it goes over a socket. Every watcher gets the same bytes, so they are made once."""

import struct
from collections.abc import Callable
from typing import Self

import orjson

from games.formats.record import Json

DIRECT_WRITER = "pokersite.direct_writer"
"""The key in a socket's scope under which `serve` offers a `Writer`. Other servers do not."""

_WHOLE_TEXT = 0x81  # RFC 6455, section 5.2


class Frame:
    __slots__ = ("_payload", "on_the_wire")

    def __init__(self, payload: bytes) -> None:
        self._payload = payload
        self.on_the_wire = _header(len(payload)) + payload

    @classmethod
    def of(cls, message: Json) -> Self:
        return cls(orjson.dumps(message))

    @property
    def text(self) -> str:
        return self._payload.decode()


Writer = Callable[[Frame], None]


def _header(length: int) -> bytes:
    if length < 126:
        return struct.pack("!BB", _WHOLE_TEXT, length)
    if length < 2**16:
        return struct.pack("!BBH", _WHOLE_TEXT, 126, length)
    return struct.pack("!BBQ", _WHOLE_TEXT, 127, length)

"""A message as a WebSocket frame. All spectators get the same bytes, so those are built once."""

import struct

DIRECT_WRITER = "pokersite.direct_writer"
"""The key in a socket's scope under which `serve` offers a function that writes a `Frame`."""

_FINAL_TEXT_FRAME = 0x81  # RFC 6455, section 5.2


class Frame:
    def __init__(self, payload: bytes) -> None:
        self._payload = payload
        self.on_the_wire = _header(len(payload)) + payload

    @property
    def text(self) -> str:
        return self._payload.decode()


def _header(length: int) -> bytes:
    if length < 126:
        return struct.pack("!BB", _FINAL_TEXT_FRAME, length)
    if length < 2**16:
        return struct.pack("!BBH", _FINAL_TEXT_FRAME, 126, length)
    return struct.pack("!BBQ", _FINAL_TEXT_FRAME, 127, length)

"""Short cuts for WebSocket frames. All spectators get the same bytes, so those are built once."""

import struct

DIRECT_WRITER = "pokersite.direct_writer"
"""The key in a socket's scope under which `serve` offers a function that writes a `Frame`."""

_FINAL_TEXT_FRAME, _MASKED = 0x81, 0x80  # RFC 6455, section 5.2


class Frame:
    def __init__(self, payload: bytes) -> None:
        self._payload = payload
        self.on_the_wire = _header(len(payload)) + payload

    @property
    def text(self) -> str:
        return self._payload.decode()


def short_text_in(data: bytes) -> bytes | None:
    """The text, if the data is exactly one client's frame, and holds a short message in ASCII."""
    length = len(data) - 6
    if not (0 < length < 126 and data[0] == _FINAL_TEXT_FRAME and data[1] == _MASKED + length):
        return None
    mask = (data[2:6] * 32)[:length]
    text = (int.from_bytes(data[6:]) ^ int.from_bytes(mask)).to_bytes(length)
    return text if text.isascii() else None


def _header(length: int) -> bytes:
    if length < 126:
        return struct.pack("!BB", _FINAL_TEXT_FRAME, length)
    if length < 2**16:
        return struct.pack("!BBH", _FINAL_TEXT_FRAME, 126, length)
    return struct.pack("!BBQ", _FINAL_TEXT_FRAME, 127, length)

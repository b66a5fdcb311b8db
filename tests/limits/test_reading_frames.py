"""A usual message skips autobahn's parser, and must be read as that would read it."""

from unittest.mock import Mock

import pytest

from tests.limits import wire


def masked(kind, payload, mask=b"\x81\x00\xfe\x2a"):
    hidden = bytes(byte ^ mask[place % 4] for place, byte in enumerate(payload))
    return bytes([kind, 0x80 | len(payload)]) + mask + hidden


LOOKALIKE = masked(wire.TEXT, b"inner")
READS = {
    "one letter": [masked(wire.TEXT, b"a")],
    "the longest": [masked(wire.TEXT, bytes(range(125)))],
    "empty": [masked(wire.TEXT, b"")],
    "accents": [masked(wire.TEXT, "Zoë".encode())],
    "not UTF-8": [masked(wire.TEXT, b"\xff")],
    "binary": [masked(0x82, b"a")],
    "not masked": [bytes([wire.TEXT, 5]) + b"hello" + b"1234"],
    "two at once": [masked(wire.TEXT, b"a") + masked(wire.TEXT, b"b")],
    "within a frame": [bytes([0x82, 0x80 | len(LOOKALIKE), 0, 0, 0, 0]), LOOKALIKE],
    "after half a header": [bytes([0x82]), LOOKALIKE],
    "within a message": [masked(0x01, b"begun"), LOOKALIKE],
}


@pytest.mark.parametrize("reads", READS.values(), ids=READS)
def test_the_short_cut_reads_what_autobahn_would(real_ends, reads):
    protocol, _ = real_ends
    protocol.websocket_version = 13
    protocol._fail_connection = lambda code, reason: heard.append(code)
    protocol.onMessage = lambda *message: heard.append(message)
    outcomes = []
    for read in protocol.dataReceived, protocol._dataReceived:
        protocol.data, protocol.inside_message, protocol.current_frame = b"", False, None
        outcomes.append(heard := [])
        for data in reads:
            read(data)
    assert outcomes[0] == outcomes[1] != []


def test_a_message_counts_as_the_answer_to_a_ping(real_ends):
    protocol, _ = real_ends
    protocol.websocket_version, protocol.inside_message, protocol.current_frame = 13, False, None
    protocol.onMessage, protocol.autoPingTimeoutCall = Mock(), (time_out := Mock())
    protocol.dataReceived(masked(wire.TEXT, b"a"))
    assert (len(protocol.onMessage.mock_calls), len(time_out.cancel.mock_calls)) == (1, 1)

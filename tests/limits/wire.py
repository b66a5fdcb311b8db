"""Clients that speak HTTP and WebSocket byte by byte, so that they can misbehave."""

import socket
import sys

from tests.support.site import PATIENCE

TEXT, CLOSE, PING = 0x81, 0x88, 0x89


def with_limits(**numbers):
    """The `pokersite` program, with some limits so low that a test soon reaches them."""
    setting = f"from games import limits; vars(limits).update({numbers})"
    return [sys.executable, "-c", f"{setting}; from pokersite.cli import main; main()"]


def dial(site):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.settimeout(PATIENCE)
    line.connect(("127.0.0.1", site.port))
    return line


def head(request, *headers):
    return "\r\n".join([f"{request} HTTP/1.1", "Host: 127.0.0.1", *headers, "", ""]).encode()


def handshake(table_id):
    upgrade = ("Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13")
    return head(f"GET /ws/tables/{table_id}/", *upgrade, f"Sec-WebSocket-Key: {'A' * 22}==")


def raw_socket(site, table_id):
    line = dial(site)
    line.sendall(handshake(table_id))
    answer = b""
    while not answer.endswith(b"\r\n\r\n"):
        answer += (byte := line.recv(1))
        assert byte, answer
    assert answer.startswith(b"HTTP/1.1 101")
    return line


def frame(kind, payload=b""):
    """Short, and masked with zeros."""
    return bytes([kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload


def close_frame(code):
    return bytes([CLOSE, 2]) + code.to_bytes(2)


def all_that_comes(line):
    """Returns once the server has closed the connection."""
    received = b""
    try:
        while more := line.recv(2**16):
            received += more
    except ConnectionError:
        pass
    return received


def send_until_dropped(line, data):
    try:
        while True:
            line.sendall(data)
    except ConnectionError:
        pass


class Reactor:
    """It does nothing, so the test says when the connection writes."""

    def __getattr__(self, name):
        return lambda *_: None

import http.client
from contextlib import closing

import pytest

HANDSHAKE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}


@pytest.mark.parametrize(
    "claim",
    ["charset=hex", "charset=utf-16", "charset=undefined", "a*=none''%41", "charset*=''%00"],
)
def test_a_request_is_read_as_utf_8_whatever_it_claims(server, claim):
    headers = {"Content-Type": f"text/plain; {claim}"}
    response = server.http.get("/api/tables/x/games/?after=%31&limit=%30", headers=headers)
    assert response.json()["message"] == "limit must be from 1 to 50, not 0"


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/healthz", {"Daphne-Root-Path": "é"}, 200),
        ("/ws/tables/x/", HANDSHAKE | {"Sec-WebSocket-Protocol": "é"}, 101),
    ],
)
def test_a_header_that_only_daphne_reads_need_not_be_ascii(server, path, headers, status):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as connection:
        connection.request("GET", path, headers=headers)
        assert connection.getresponse().status == status

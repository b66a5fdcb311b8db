"""Sizes hold even with the limits on rates lifted, as they are on the shared server."""

import httpx
import pytest
from websockets import ConnectionClosed

from games import limits
from games.services.history.uploads import MAX_UPLOAD_MEGABYTES
from tests.limits.wire import all_that_comes, dial, head
from tests.support.site import ADMIN_PASSWORD, csrf_token

UPLOAD = "/admin/games/game/import/"


@pytest.mark.parametrize("depth", [202, 2000])
def test_deep_json_is_refused_on_the_api_and_the_socket(server, depth):
    deep = '{"type": "ping", "name": "Robin", "more": ' + "[" * depth + "]" * depth + "}"
    refusals = [
        server.http.post("/api/players/", content=deep.encode(encoding)).json()
        for encoding in ("utf-8", "utf-16")
    ]
    with server.socket(server.table(server.guest())) as socket:
        socket.next()
        socket.connection.send(deep)
        refusals.append(socket.next())
        assert socket.ask("ping")["type"] == "pong"
    for refusal in refusals:
        assert (refusal["code"], "recursion limit" in refusal["message"]) == ("malformed", True)


@pytest.mark.parametrize(
    ("route", "cookie"),
    [("/api/players/", ""), ("/", ""), (UPLOAD, ""), (UPLOAD, "upload_pass=admin:1:forged")],
)
def test_a_large_body_is_refused_before_it_is_sent(server, route, cookie):
    length = f"Content-Length: {limits.BODY_BYTES + 1}"
    with dial(server) as line:
        line.sendall(head(f"POST {route}", length, "Expect: 100-continue", f"Cookie: {cookie}"))
        answer = all_that_comes(line)
    assert answer.startswith(b"HTTP/1.1 413")
    assert (b'"code": "too_large"' if "api" in route else b"<h1>That is too large") in answer


def test_a_body_in_chunks_is_refused_before_it_ends(server):
    with dial(server) as line:
        line.sendall(head("POST /api/players/", "Transfer-Encoding: chunked"))
        line.sendall((b"400\r\n" + b" " * 1024 + b"\r\n") * 65)
        assert all_that_comes(line).startswith(b"HTTP/1.1 413")


def test_a_client_that_sends_it_all_first_still_reads_the_refusal(server):
    largest = b'{"name": "Robin"}'.ljust(limits.BODY_BYTES)
    assert server.http.post("/api/players/", content=largest).status_code == 201
    assert server.http.post("/api/players/", content=largest * 100).json()["code"] == "too_large"


def test_a_huge_message_closes_the_socket(server):
    with server.socket(server.table(server.guest())) as socket:
        socket.next()
        socket.connection.send(" " * (limits.MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed) as closed:
            socket.next()
    assert closed.value.rcvd.code == 1009


@pytest.mark.long
def test_the_admin_may_send_more_but_only_to_the_upload_page(server):
    assert MAX_UPLOAD_MEGABYTES * limits.MIB < limits.UPLOAD_BYTES
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as browser:

        def send(route, size=0, **form):
            form["csrfmiddlewaretoken"] = csrf_token(browser.cookies)
            return browser.post(route, data=form, files={"hands": ("a.phh", b"#" * size)})

        browser.get("/admin/login/")
        assert send("/admin/login/", username="admin", password=ADMIN_PASSWORD).status_code == 302
        assert send(UPLOAD, 200_000).status_code == 200
        assert send(UPLOAD, limits.UPLOAD_BYTES).status_code == 413
        cookie = "Cookie: " + "; ".join(f"{name}={each}" for name, each in browser.cookies.items())
        with dial(server) as line:
            line.sendall(head("POST /admin/login/", "Content-Length: 200000", cookie))
            assert all_that_comes(line).startswith(b"HTTP/1.1 413")
        send("/admin/logout/")
        assert send(UPLOAD, 200_000).status_code == 413

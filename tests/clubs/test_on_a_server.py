"""What needs real sockets, or the server's child process."""

import shutil
import socket
from contextlib import ExitStack
from select import select

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from games import limits
from tests.limits.wire import with_limits
from tests.support.rooms import WALK, log, logged
from tests.support.site import Site, csrf_token, wait_until

pytestmark = pytest.mark.long


def close_code(connection):
    try:
        while True:
            connection.receive()
    except ConnectionClosed as closed:
        return closed.rcvd.code


@pytest.mark.parametrize("kind", ["tables", "tournaments"])
def test_a_socket_is_open_only_while_its_player_is_a_member(server, kind):
    host, ann, stranger = map(server.guest, ("Host", "Ann", "Stranger"))
    club = server.http.post("/api/clubs/", json={"name": "Thursdays"}, headers=host).json()
    invitation = {"invitation": club["invitation"]}
    server.http.post(f"/api/clubs/{club['id']}/members/", json=invitation, headers=ann)
    choices = {"club": club["id"], "bots": 0}
    game = server.http.post(f"/api/{kind}/", json=choices, headers=host).json()["id"]
    connect = server.socket if kind == "tables" else server.tournament_socket

    for outsider in (None, stranger):
        with connect(game, outsider) as refused:
            assert (refused.receive()["code"], close_code(refused)) == ("not_member", 4403)
    with connect(game, ann) as removed, connect(game, host) as staying:
        assert removed.next()["type"] == "update"
        # As another server would, so that this one has to find out by itself.
        where = f"club_id = '{club['id']}' AND name = 'Ann'"
        server.query(f"UPDATE games_member SET status = 'removed' WHERE {where}")
        assert close_code(removed) == 4403
        staying.send("ping")
        staying.next_of("pong")


def test_a_large_upload_is_imported_in_the_background(server):
    hands = log(*(logged(WALK, (500 - n, 500 + n, 500), number=n + 1) for n in range(250)))
    assert len(hands) > limits.BODY_BYTES
    before = server.stored_tables()
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as browser:
        browser.get("/imports/")
        headers = {"X-CSRFToken": csrf_token(browser.cookies)}
        browser.post("/imports/", files={"hands": ("log.csv", hands)}, headers=headers)
        assert "<progress" in browser.get("/imports/").text
        wait_until(lambda: "250 hands imported." in browser.get("/imports/").text, "the import")
    (table_id,) = server.stored_tables() - before
    for outsider in (None, server.guest("Stranger")):
        with server.socket(table_id, outsider) as refused:
            assert (refused.receive()["code"], close_code(refused)) == ("not_member", 4403)


def test_an_import_that_runs_too_long_is_stopped(tmp_path, migrated_folder):
    folder = shutil.copytree(migrated_folder, tmp_path / "data")
    with Site(folder, with_limits(IMPORT_SECONDS=0)) as site:
        site.serve("--no-demo")
        site.http.get("/imports/")
        files = {"hands": ("log.csv", log(logged(WALK, (500, 500, 500))))}
        token = csrf_token(site.http.cookies)
        site.http.post("/imports/", files=files, headers={"X-CSRFToken": token})
        wait_until(lambda: "The import was stopped." in site.http.get("/imports/").text, "its end")


def test_the_server_reads_a_few_large_uploads_at_once_and_drops_one_that_stalls(server):
    def status_of_another():
        return server.http.post("/imports/", content=b"x" * 2 * limits.BODY_BYTES).status_code

    head = b"POST /imports/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9000000\r\n\r\n"
    places = limits.UPLOADS_AT_ONCE
    with ExitStack() as stack:

        def start_upload(n_bytes):
            upload = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
            upload.sendall(head + b"x" * n_bytes)
            return upload

        # Each has sent a minute's worth, and so keeps its place.
        uploads = [start_upload(60 * limits.UPLOAD_BYTES_A_SECOND) for _ in range(places)]
        assert server.http.get("/healthz").status_code == 200
        assert status_of_another() == 429
        uploads.pop().close()
        wait_until(lambda: status_of_another() == 403, "a free place, and so the check for CSRF")
        stalled = start_upload(0)
        wait_until(lambda: status_of_another() == 403 and select([stalled], [], [], 0)[0], "a drop")
        assert stalled.recv(100).startswith(b"HTTP/1.1 429")

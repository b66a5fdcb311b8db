"""Crowds, floods and shutdown, on real servers with the limits on."""

import asyncio
import json
import re
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from games import limits
from tests.limits.wire import (
    PING,
    TEXT,
    all_that_comes,
    close_frame,
    dial,
    frame,
    head,
    raw_socket,
    send_until_dropped,
    with_limits,
)
from tests.support.connected import Classroom
from tests.support.site import PATIENCE, ROOT, Site, session_cookie, wait_until

pytestmark = pytest.mark.long

CLASS, TABS, OWN_TABLES, FILES_A_PAGE = 40, 3, 3, 55


@pytest.fixture(scope="module")
def guarded_site(tmp_path_factory, migrated_folder):
    """Only its patience is less than a real server's."""
    folder = shutil.copytree(migrated_folder, tmp_path_factory.mktemp("guarded") / "data")
    program = with_limits(STALLED_SOCKET_SECONDS=0.5)
    with Site(folder, program, POKERSITE_RATE_LIMITS="on") as site:
        site.serve("--no-demo")
        yield site
        assert "Traceback" not in site.output


def play_to_the_end(socket):
    """As fast as the table goes. Any error, or a close, fails the test."""
    answered, turns = None, 0
    while (update := socket.next())["table"]["status"] != "finished":
        if (you := update["you"]) and you["turn"] not in (None, answered):
            answered, turns = you["turn"], turns + 1
            socket.send("act", turn=answered, action="bet", amount=1)
    return turns


def test_floods_are_dropped_while_a_fast_bot_at_the_same_address_plays_on(guarded_site):
    site = guarded_site
    host = site.guest()
    table_id = site.table(host, n_player=2, bots=1, n_games=110, money=10**6, threshold=9, pace=0)
    floods = [
        (frame(TEXT, b'{"type": "start"}'), 4429),
        (frame(TEXT, b'{"type": "ping"}'), 4429),
        (frame(TEXT), 4429),
        (frame(PING, b"ping"), 1008),
    ]

    def flood(data, code):
        with raw_socket(site, table_id) as line, ThreadPoolExecutor(1) as reader:
            answer = reader.submit(all_that_comes, line)
            send_until_dropped(line, data * 1000)
            assert answer.result().endswith(close_frame(code))

    with site.socket(table_id, host) as socket, ThreadPoolExecutor(len(floods)) as flooders:
        socket.send("sit", bot=True)
        socket.send("start")
        flooding = [flooders.submit(flood, *each) for each in floods]
        assert play_to_the_end(socket) > limits.MESSAGES.at_once
        for each in flooding:
            each.result()


def test_a_socket_that_never_reads_is_dropped_and_a_reader_misses_nothing(guarded_site):
    site = guarded_site
    host = site.guest()
    table_id = site.table(host, n_player=23, n_games=None, money=10**6, threshold=9, pace=0)
    with site.socket(table_id, host) as socket, raw_socket(site, table_id):
        socket.send("start")
        updates = [socket.next()]
        for watching in (2, 1):
            while updates[-1]["watching"] != watching:
                updates.append(socket.next())
        socket.send("end")
        updates += socket.until_finished()
    assert [update["version"] for update in updates] == list(range(len(updates)))


@pytest.mark.exhaustive
def test_a_class_of_forty_fits_behind_one_address(guarded_site):
    site = guarded_site
    lesson = site.table(site.guest(), bots=0)
    scripts = [path.relative_to(ROOT) for path in (ROOT / "static").rglob("*.js")]
    # Fetching all of that would take a minute, and only requests that wait at once are limited.
    assert CLASS * FILES_A_PAGE <= limits.WAITING_REQUESTS
    assert CLASS * (6 + 2 * (TABS + 1)) <= limits.CONNECTIONS

    async def student(http):
        page = await http.get(f"/tables/{lesson}/", headers={"Cookie": "new=visitor"})
        assert session_cookie(page.raise_for_status().cookies)
        for response in await asyncio.gather(*(http.get(f"/{path}") for path in scripts[:6])):
            response.raise_for_status()
        token = (await http.post("/api/players/", json={"name": "Bot"})).json()["token"]
        bot = {"Authorization": f"Bearer {token}"}
        for _ in range(OWN_TABLES):
            (await http.post("/api/tables/", json={}, headers=bot)).raise_for_status()
        return bot

    async def tab(headers):
        url = f"ws://127.0.0.1:{site.port}/ws/tables/{lesson}/"
        socket = await connect(url, additional_headers=headers, proxy=None, open_timeout=PATIENCE)
        assert json.loads(await socket.recv())["type"] == "update"
        await socket.send('{"type": "ping"}')
        assert json.loads(await socket.recv())["type"] == "pong"
        return socket

    async def lesson_with_a_reconnection():
        pool = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        options = {"base_url": site.url, "trust_env": False, "timeout": 4 * PATIENCE}
        async with httpx.AsyncClient(limits=pool, **options) as http:
            bots = await asyncio.gather(*(student(http) for _ in range(CLASS)))
        everybody = bots + [{}] * TABS * CLASS
        # The old sockets are still open, as when the Wi-Fi has dropped without a word.
        sockets = [await asyncio.gather(*map(tab, everybody)) for _ in range(2)]
        await asyncio.gather(*(socket.close() for each in sockets for socket in each))

    asyncio.run(lesson_with_a_reconnection())


@pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals")
@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_stopping_closes_every_socket_whatever_is_stuck(site, stop):
    site.serve("--no-demo")
    host = site.guest()
    table_id = site.table(host, n_games=None, money=10**6, pace=0)
    with ExitStack() as stack:
        deaf = stack.enter_context(raw_socket(site, site.table(host)))
        stack.enter_context(dial(site)).sendall(head("POST /", "Content-Length: 5"))
        stack.enter_context(dial(site)).sendall(head("GET /api/docs/swagger-ui-bundle.js") * 20)
        socket = stack.enter_context(site.socket(table_id, host))
        socket.send("start")
        updates, started = socket.until(lambda table: table["game"] > 1), site.output
        site.process.send_signal(stop)
        assert site.process.wait(PATIENCE) == 0
        with pytest.raises(ConnectionClosed) as closed:
            updates.extend(iter(socket.next, None))
        assert closed.value.rcvd.code == 1001
        assert all_that_comes(deaf).endswith(close_frame(1001))
    stored = site.query(f"SELECT version FROM games_table WHERE id = '{table_id}'")
    assert (stored, site.output) == ([(updates[-1]["version"],)], started)


def test_slow_and_surplus_connections_are_closed(site):
    site.program = with_limits(REQUEST_SECONDS=1, CONNECTIONS=5)
    site.environment["POKERSITE_RATE_LIMITS"] = "on"
    site.serve("--no-demo")
    with ExitStack() as stack:
        lines = [stack.enter_context(dial(site)) for _ in range(8)]
        lines[1].sendall(head("POST /", "Content-Length: 5"))
        with pytest.raises(ConnectionError):
            wait_until(lambda: lines[2].sendall(b"G"), "the end of a trickle")
        assert all_that_comes(lines[0]) == all_that_comes(lines[1]) == b""
        assert re.match(rb"HTTP/1.1 429.*too_many", all_that_comes(lines[-1]), re.DOTALL)
    assert site.http.get("/healthz").status_code == 200


def test_behind_a_proxy_each_forwarded_address_is_a_client(site):
    site.program = with_limits(CONNECTIONS=1, SOCKETS=1)
    site.environment |= {"POKERSITE_RATE_LIMITS": "on", "POKERSITE_TRUSTED_PROXY": "127.0.0.1"}
    site.serve("--no-demo")
    table_id, answers = site.table(site.guest()), []
    with ExitStack() as stack:
        for address in ("192.0.2.1", "192.0.2.2", "192.0.2.1"):
            socket = stack.enter_context(site.socket(table_id, {"X-Forwarded-For": address}))
            answers.append(socket.next().get("code"))
    assert answers == [None, None, "too_many"]


def test_with_the_limits_off_a_burst_is_read_as_fast_as_it_is_answered(server):
    with server.socket(server.table(server.guest())) as socket:
        socket.next()
        for _ in range(1000):
            socket.send("ping")
        assert {socket.next()["type"] for _ in range(1000)} == {"pong"}


@pytest.mark.exhaustive
def test_connect_waits_for_a_socket_and_plays(site, tmp_path):
    site.program = with_limits(SOCKETS=2)
    site.environment["POKERSITE_RATE_LIMITS"] = "on"
    site.serve("--no-demo")
    with Classroom(site, tmp_path, bots=1, n_games=2) as room:
        with site.socket(room.id, room.host) as host:
            with site.socket(room.id) as watcher:
                assert host.next()["type"] == watcher.next()["type"] == "update"
                client = room.connect("caller").until_told("too much from this address")
            client.until_told("has seat")
            host.send("start")
        assert client.ends_with(0).stderr.count("Reconnecting") == 1

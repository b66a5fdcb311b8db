"""Prints the floods' figures for the docs: python -m tests.limits.measure [LOAD...]"""

import multiprocessing
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from statistics import median, quantiles

import psutil
from websockets import ConnectionClosed

from tests.limits.wire import (
    PING,
    TEXT,
    all_that_comes,
    dial,
    frame,
    head,
    raw_socket,
    send_until_dropped,
)
from tests.support.site import Site


def at_once(count, work):
    with ThreadPoolExecutor(count) as threads:
        list(threads.map(lambda _: work(), range(count)))


def flood(site, data):
    table_id = site.table(site.guest())

    def one():
        with raw_socket(site, table_id) as line:
            send_until_dropped(line, data * 10_000)

    at_once(50, one)


def nothing(site):
    time.sleep(3)


def commands(site):
    flood(site, frame(TEXT, b'{"type": "start"}'))


def steady_commands(site):
    """Each waits for its answer, so few are refused."""
    table_id, ends_at = site.table(site.guest()), time.monotonic() + 10

    def one():
        with site.socket(table_id) as socket, suppress(ConnectionClosed):
            while time.monotonic() < ends_at:
                socket.ask("start")

    at_once(50, one)


def ping_frames(site):
    flood(site, frame(PING))


def never_reading(site):
    host = site.guest()
    table_id = site.table(host, n_player=23, n_games=None, money=10**6, threshold=9, pace=0)
    with ExitStack() as stack:
        for _ in range(50):
            stack.enter_context(raw_socket(site, table_id))
        socket = stack.enter_context(site.socket(table_id, host))
        socket.send("start")
        while socket.next()["watching"] > 1:
            pass
        socket.send("pause")


def racing_tables(site):
    host = site.guest()
    for _ in range(200):
        table_id = site.table(host, n_games=None, money=10**6, pace=0)
        with site.socket(table_id, host) as socket:
            socket.next()
            socket.ask("start")
    time.sleep(5)


def endless_bodies(site):
    def one():
        with dial(site) as line, suppress(TimeoutError):
            line.sendall(head("POST /api/players/", "Transfer-Encoding: chunked"))
            send_until_dropped(line, b"10000\r\n" + bytes(2**16) + b"\r\n")

    at_once(50, one)


def requests(site):
    with ExitStack() as stack:
        lines = [stack.enter_context(dial(site)) for _ in range(500)]
        for line in lines:
            line.sendall(head("GET /", "Connection: close"))
        assert all(all_that_comes(line).startswith(b"HTTP/1.1 200") for line in lines)


def unread_answers(site):
    with dial(site) as line:
        send_until_dropped(line, head("GET /api/openapi.json") * 1000)


def measure(site, load):
    host, server = site.guest(), psutil.Process(site.process.pid)
    table_id = site.table(host, n_player=2, bots=1, n_games=None, money=10**6, threshold=9, pace=0)
    site.http.get("/")
    waits, sizes, threads = [], [server.memory_info().rss], 0
    # On threads, the load would delay this client too, and that would count against the server.
    go = (fork := multiprocessing.get_context("fork")).Event()
    loading = fork.Process(target=lambda: go.wait() and load(site), daemon=True)
    loading.start()
    with site.socket(table_id, host) as socket:
        socket.send("sit", bot=True)
        socket.send("start")
        began = time.monotonic()
        go.set()
        while loading.is_alive():
            if (you := socket.next()["you"]) and you["turn"]:
                sent = time.monotonic()
                assert socket.ask("act", turn=you["turn"], action="bet", amount=1)["events"]
                waits.append(1000 * (time.monotonic() - sent))
                sizes.append(server.memory_info().rss)
                threads = max(threads, server.num_threads())
    assert loading.exitcode == 0
    print(
        f"{load.__name__}: over in {time.monotonic() - began:.0f} s, "
        f"{sizes[0] / 1e6:.0f} to {max(sizes) / 1e6:.0f} MB, {threads} threads, "
        f"{len(waits)} actions: median {median(waits):.0f} ms, "
        f"p99 {quantiles(waits, n=100, method='inclusive')[98]:.0f}, at worst {max(waits):.0f}",
        flush=True,
    )


LOADS = (
    nothing,
    commands,
    steady_commands,
    ping_frames,
    never_reading,
    racing_tables,
    endless_bodies,
    requests,
    unread_answers,
)

if __name__ == "__main__":
    for load in LOADS:
        if load.__name__ in (sys.argv[1:] or [load.__name__]):
            with (
                tempfile.TemporaryDirectory() as folder,
                Site(Path(folder) / "data", POKERSITE_RATE_LIMITS="on") as site,
            ):
                site.serve("--no-demo")
                measure(site, load)
                assert "Traceback" not in site.output, site.output

"""One server plays many games for many passing sockets, and must not grow."""

import asyncio
import socket
import struct
import time
from ipaddress import IPv4Address
from random import Random
from typing import NamedTuple

import httpx
import orjson
import psutil
from websockets.asyncio.client import connect

from tests.soak.rig import PATIENCE, SoakError, until

TENTHS, WARM_UP_TENTHS = 10, 3
TABLES_AT_ONCE = 20
GAMES_PER_TABLE = 100
# Bots that fold at once make the shortest games. So much money lasts for all of them.
CHEAP = {"rules": "classic", "threshold": 1}
HOLDEM = {"rules": "holdem", "strategies": ["caller", "caller"], "big_blind": 2}
EVERY_TABLE = {"n_player": 2, "money": 1_000_000, "pace": 0}
HOLDEM_EVERY = 20
POLL_SECONDS_PER_GAME = 0.02
FIRST_ADDRESS = IPv4Address("127.1.0.1")


class Sample(NamedTuple):
    megabytes: float
    threads: int
    descriptors: int


MARGIN = Sample(megabytes=10, threads=4, descriptors=8)


def growth(samples):
    """Names whatever has since outgrown its highest during the warm-up by more than the margin."""
    for name, margin, values in zip(
        Sample._fields, MARGIN, zip(*samples, strict=True), strict=True
    ):
        warm, most = max(values[:WARM_UP_TENTHS]), max(values[WARM_UP_TENTHS:])
        if most > warm + margin:
            yield f"The server's {name} grew from {warm:g} to {most:g}. The margin is {margin}."


def share(total, parts, number):
    return total * (number + 1) // parts - total * number // parts


async def soak(server, *, seed, games, connections, show):
    server.start()
    await server.ready()
    load, samples = Load(server, seed), []
    n_tables = max(1, games // TENTHS // GAMES_PER_TABLE)
    began = time.monotonic()
    show(f"{'Games':>9}{'Sockets':>9}{'RSS, MB':>9}{'Threads':>9}{'Files':>9}{'Seconds':>9}")
    for tenth in range(TENTHS):
        numbers = iter(range(tenth * n_tables, (tenth + 1) * n_tables))
        sizes = (
            (n, share(games, TENTHS * n_tables, n), share(connections, TENTHS * n_tables, n))
            for n in numbers
        )
        async with asyncio.TaskGroup() as group:
            for _ in range(TABLES_AT_ONCE):
                group.create_task(load.play_tables(sizes))
        samples.append(await _sample(psutil.Process(server.process.pid)))
        row = load.games, load.connections, *samples[-1], round(time.monotonic() - began)
        show("".join(f"{each:9,}" for each in row))
    return [*growth(samples), *server.tracebacks()]


async def _sample(process):
    async def is_rid_of_clients():
        return all(each.status == psutil.CONN_LISTEN for each in process.net_connections("tcp"))

    await until(is_rid_of_clients, "the server to close the sockets whose clients have gone")
    megabytes = round(process.memory_info().rss / 2**20, 1)
    return Sample(megabytes, process.num_threads(), process.num_fds())


class Load:
    def __init__(self, server, seed):
        self.server, self.seed = server, seed
        self.games = self.connections = 0

    async def play_tables(self, sizes):
        for number, n_games, n_sockets in sizes:
            # With an address each, tables stay within the rate limits and fill their counters.
            address = str(FIRST_ADDRESS + number)
            async with httpx.AsyncClient(
                base_url=f"http://{self.server.address}",
                transport=httpx.AsyncHTTPTransport(local_address=address, verify=False),
                timeout=PATIENCE,
                trust_env=False,
            ) as http:
                await self._play_table(http, address, number, n_games, n_sockets)

    async def _play_table(self, http, address, number, n_games, n_sockets):
        random = Random(f"{self.seed} {number}")
        token = _json(await http.post("/api/players/", json={"name": "Host"}))["token"]
        host = {"Authorization": f"Bearer {token}"}
        kind = CHEAP if number % HOLDEM_EVERY else HOLDEM
        settings = EVERY_TABLE | kind | {"n_games": n_games}
        table_id = _json(await http.post("/api/tables/", json=settings, headers=host))["id"]

        async def visit(headers=None, query=""):
            line = await connect(
                f"ws://{self.server.address}/ws/tables/{table_id}/{query}",
                additional_headers=headers,
                local_addr=(address, 0),
                proxy=None,
                max_queue=None,
                open_timeout=PATIENCE,
            )
            self.connections += 1
            await _until_status(line, "waiting", "running", "finished")
            return line

        hosts_line = await visit(host)
        await hosts_line.send('{"type": "start"}')
        await _until_status(hosts_line, "running")
        if not (is_watched := number % 3 == 0):
            await _leave(hosts_line, random)
        for _ in range(n_sockets - 1):
            await _leave(await visit(query=random.choice(["", "?odds=on"])), random)
        if is_watched:
            await _until_status(hosts_line, "finished")
            await _leave(hosts_line, random)
        played = await _games_when_finished(http, table_id, n_games * POLL_SECONDS_PER_GAME)
        self.games += played


async def _games_when_finished(http, table_id, poll_seconds):
    version, give_up = None, None
    while True:
        view = _json(await http.get(f"/api/tables/{table_id}/"))
        if view["table"]["status"] == "finished":
            return view["table"]["game"]
        if view["version"] != version:
            version, give_up = view["version"], time.monotonic() + PATIENCE
        elif time.monotonic() > give_up:
            raise SoakError(f"table {table_id} stands still")
        await asyncio.sleep(poll_seconds)


async def _until_status(line, *statuses):
    while True:
        message = orjson.loads(await asyncio.wait_for(line.recv(), PATIENCE))
        if message["type"] == "error":
            raise SoakError(f"a socket got {message}")
        if message["type"] == "update" and message["table"]["status"] in statuses:
            return


async def _leave(line, random):
    """With a close frame, with none, or with a TCP reset."""
    way = random.choice(["clean", "cut", "reset"])
    if way == "clean":
        await line.close()
        return
    if way == "reset":
        no_linger = struct.pack("ii", 1, 0)
        raw = line.transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
    line.transport.abort()
    await line.wait_closed()


def _json(answer):
    if not answer.is_success:
        raise SoakError(f"{answer.url.path} got {answer.status_code}: {answer.text:.200}")
    return answer.json()

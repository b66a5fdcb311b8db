"""Guests and watchers, on real sockets. Each comes from an address of its own."""

import asyncio
import gc
import resource
import statistics
from collections.abc import Awaitable, Coroutine, Iterable, Sequence
from ipaddress import IPv4Address
from itertools import count
from typing import Any, TypeVar

import httpx
import orjson
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.servers import Server

Json = dict[str, Any]
Headers = dict[str, str]
Socket = ClientConnection
_Result = TypeVar("_Result")

AT_A_TIME = 20
_addresses = (str(IPv4Address("10.0.0.0") + number) for number in count(1))


def run(load: Coroutine[Any, Any, _Result]) -> _Result:
    """With room for all its sockets, and with no pause of its own to count against a server."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 12_000), most))
    gc.disable()
    return asyncio.run(load)


def stranger() -> Headers:
    return {"X-Forwarded-For": next(_addresses)}


def api_of(server: Server | str) -> httpx.Client:
    return httpx.Client(base_url=f"http://{server}/api/", trust_env=False)


def new_guest(api: httpx.Client, name: str) -> Headers:
    headers = stranger()
    made = api.post("players/", json={"name": name}, headers=headers).raise_for_status()
    return headers | {"Authorization": f"Bearer {made.json()['token']}"}


def new_browser(api: httpx.Client, table_id: str) -> Headers:
    """A guest who is known by the cookie that a table's page has set."""
    headers = stranger()
    page = api.get(api.base_url.join(f"/tables/{table_id}/"), headers=headers).raise_for_status()
    api.cookies.clear()
    cookies = "; ".join(f"{name}={value}" for name, value in page.cookies.items())
    return headers | {"Cookie": cookies}


def new_table(api: httpx.Client, host: Headers, **settings: object) -> str:
    """One that neither runs out of games nor of money."""
    settings = {"rules": "holdem", "bots": 0, "n_games": None, "money": 100_000} | settings
    return str(api.post("tables/", json=settings, headers=host).raise_for_status().json()["id"])


async def open_socket(server: Server | str, table_id: str, headers: Headers) -> Socket:
    return await connect(
        f"ws://{server}/ws/tables/{table_id}/",
        additional_headers=headers | {"Origin": f"http://{server}"},
        proxy=None,
        ping_interval=None,
        open_timeout=60,
    )


async def join(server: Server, table_id: str, headers: Headers) -> Socket:
    """A socket that has had its first view."""
    socket = await open_socket(server, table_id, headers)
    await next_update(socket)
    return socket


async def next_update(socket: Socket) -> Json:
    return update_in(await socket.recv(decode=False))


def update_in(frame: bytes) -> Json:
    update: Json = orjson.loads(frame)
    if update["type"] != "update":
        raise SystemExit(f"an update was due, but this came: {update}")
    return update


async def seat(servers: Sequence[Server], table_id: str, guests: list[Headers]) -> list[Socket]:
    """They take turns at which server they go to."""
    sockets = [
        await join(servers[number % len(servers)], table_id, guest)
        for number, guest in enumerate(guests)
    ]
    for number, socket in enumerate(sockets, start=1):
        await socket.send(orjson.dumps({"type": "sit", "name": f"Player {number}"}), text=True)
        for each in sockets:
            await next_update(each)
    return sockets


def check_or_call(you: Json) -> str:
    action = "check" if "check" in you["legal"] else "call"
    return orjson.dumps({"type": "act", "turn": you["turn"], "action": action}).decode()


async def a_few_at_a_time(jobs: Iterable[Awaitable[_Result]]) -> list[_Result]:
    places = asyncio.Semaphore(AT_A_TIME)

    async def in_turn(job: Awaitable[_Result]) -> _Result:
        async with places:
            return await job

    return await asyncio.gather(*map(in_turn, jobs))


def drop(sockets: Iterable[Socket]) -> None:
    for socket in sockets:
        socket.transport.abort()


def median_and_p99(seconds: Sequence[float]) -> str:
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    return f"median {1000 * cuts[49]:6.1f} ms  p99 {1000 * cuts[98]:6.1f} ms"

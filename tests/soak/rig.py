"""A set-up's processes: one server on SQLite, or several on PostgreSQL and Redis."""

import asyncio
import socket
import time
from contextlib import ExitStack, contextmanager

import httpx

from tests.support.daemons import Postgres, Redis
from tests.support.site import Site

PATIENCE = 120


class SoakError(Exception):
    """The run cannot go on."""


async def until(condition, what):
    give_up = time.monotonic() + PATIENCE
    while not await condition():
        if time.monotonic() > give_up:
            raise SoakError(f"gave up waiting for {what}")
        await asyncio.sleep(0.05)


def reserve(port=0):
    """While a port's owner is down, the system could give it to another socket, even a client's.

    A socket that is bound but does not listen prevents that, and still lets the owner come back.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", port))
    return holder


class Server(Site):
    """Its log outlasts a restart, and a start need not be waited for."""

    is_seeded = False

    def __init__(self, folder, **variables):
        super().__init__(folder, **variables)
        self._holder = reserve()
        self.port = self._holder.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"
        self.log = self.folder.with_suffix(".log")
        self.is_wanted = False
        self.http.headers["Connection"] = "close"  # one that is kept would count as a leak

    def __exit__(self, *error):
        super().__exit__(*error)
        self._holder.close()

    def start(self):
        with self.log.open("a") as log:
            self.launch("serve", "--no-demo", "--port", str(self.port), stdout=log, stderr=log)
        self.is_wanted = True

    def kill(self):
        self.is_wanted = False
        super().kill()

    def require_alive(self):
        if self.is_wanted and self.process.poll() is not None:
            raise SoakError(f"a server ended by itself: see {self.log}")

    async def ready(self):
        async def is_healthy():
            self.require_alive()
            try:
                return (await asyncio.to_thread(self.http.get, url)).is_success
            except httpx.TransportError:
                return False

        url = f"http://{self.address}/healthz"
        await until(is_healthy, f"{self.folder.name} to be healthy")

    def tracebacks(self):
        count = self.log.read_text().count("Traceback")
        return [f"{self.log} has {count} tracebacks"] if count else []


class Rig:
    def __init__(self, servers, daemons=()):
        self.servers, self.daemons = servers, daemons

    async def ready(self):
        for server in self.servers:
            await server.ready()


@contextmanager
def on_sqlite(folder, **variables):
    with Server(folder / "server", **variables) as server:
        yield Rig([server])


@contextmanager
def on_cluster(folder, n_servers):
    with ExitStack() as stack:
        postgres, redis = stack.enter_context(Postgres()), stack.enter_context(Redis())
        shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        servers = [
            stack.enter_context(Server(folder / f"server-{number + 1}", **shared))
            for number in range(n_servers)
        ]
        yield Rig(servers, [postgres, redis])

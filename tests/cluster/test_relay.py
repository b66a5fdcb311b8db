"""Relays in one process, on a real Redis."""

import asyncio
import signal
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest

from games.live.updates.broadcast import OwnBroadcast, Update
from games.live.updates.relay import Relay
from games.models import Table
from games.services.tables.state import TableState
from tests.support.room import NOON
from tests.support.site import PATIENCE

pytestmark = pytest.mark.cluster


def update(version):
    state = TableState(Table(id="table", version=version), {}, [])
    broadcast = OwnBroadcast(Update(state, NOON))
    broadcast.message_for = lambda _: b'"table":{}'
    return broadcast


class Server:
    """Stands where the hub does, and keeps the versions that its relay delivers."""

    def __init__(self, redis):
        self.relay = Relay(redis.url(), self, SimpleNamespace(cause=None))
        self.versions, self.has_counted_others = asyncio.Queue(), False

    def has_remote_sockets_at(self, table_id):
        return self.has_counted_others

    async def deliver(self, broadcast):
        self.versions.put_nowait(broadcast.version)

    async def join(self):
        await self.relay.subscribe("table")


@asynccontextmanager
async def running(*servers):
    async with asyncio.timeout(PATIENCE), asyncio.TaskGroup() as group:
        tasks = [group.create_task(server.relay.run()) for server in servers]
        yield
        for task in tasks:
            task.cancel()


def test_updates_are_relayed_from_the_last_one_before_another_server_joins(redis, monkeypatch):
    monkeypatch.setattr("games.live.updates.relay.SECONDS_TO_SUBSCRIBE", PATIENCE)
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr("games.live.updates.relay.monotonic", lambda: clock.seconds)

    async def scenario():
        async with running(here := Server(redis), there := Server(redis)):
            await here.join()
            clock.seconds += 60
            here.relay.send(SimpleNamespace(table_id="table"), None)  # packing it would fail
            here.relay.send(update(2), None)

            await there.join()
            assert await there.versions.get() == 2
            here.relay.send(update(3), None)
            assert await there.versions.get() == 3, "it has not been counted yet"

            clock.seconds, here.has_counted_others = clock.seconds + 60, True
            here.relay.send(update(4), None)
            assert await there.versions.get() == 4
            assert there.relay.remote_steps["table"].version == 4
            assert here.versions.empty()

    asyncio.run(scenario())


def test_the_sender_learns_that_a_server_has_gone(redis):
    async def scenario():
        async with running(here := Server(redis)):
            unheard = asyncio.Event()
            here.relay.post(b"no such!", b"an action", unheard.set)
            await unheard.wait()

    asyncio.run(scenario())


def test_a_redis_that_freezes_is_noticed_and_used_again_when_it_wakes(redis, monkeypatch):
    monkeypatch.setattr("games.live.updates.relay.SECONDS_OF_SILENCE", 0.5)
    monkeypatch.setattr("games.live.updates.relay.SECONDS_BETWEEN_PINGS", 0.05)

    async def scenario():
        async with running(here := Server(redis), there := Server(redis)):
            await there.join()
            redis.process.send_signal(signal.SIGSTOP)
            try:
                while not here.relay.is_down:
                    await asyncio.sleep(0.02)
            finally:
                redis.process.send_signal(signal.SIGCONT)
            while there.versions.empty():
                here.relay.send(update(1), None)
                await asyncio.sleep(0.02)

    asyncio.run(scenario())

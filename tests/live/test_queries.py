import asyncio
from contextvars import ContextVar
from functools import partial

import pytest
from django.db import OperationalError

from games.live.outage import UnavailableError
from games.live.sockets import queries
from games.live.sockets.queries import MOST_READS_A_TRIP, ReadQueue
from tests.support.site import PATIENCE

pytestmark = pytest.mark.django_db


def run(reading):
    return asyncio.run(asyncio.wait_for(reading, PATIENCE))


def raising(error):
    raise error


def test_a_crowd_shares_its_trips_and_each_reads_in_its_own_context(monkeypatch):
    trips, read_all = [], queries._read_all
    monkeypatch.setattr(queries, "_read_all", lambda all: trips.append(len(all)) or read_all(all))
    queue, own, crowd = ReadQueue(), ContextVar("own"), range(2 * MOST_READS_A_TRIP + 3)

    async def arrive(number):
        own.set(number)
        return await queue.query(own.get)

    async def all_at_once():
        return await asyncio.gather(*map(arrive, crowd))

    assert run(all_at_once()) == list(crowd)
    assert trips == [MOST_READS_A_TRIP, MOST_READS_A_TRIP, 3]


def test_a_socket_that_comes_alone_waits_for_no_others(monkeypatch):
    monkeypatch.setattr(queries, "SECONDS_TO_GATHER", 2 * PATIENCE)
    queue = ReadQueue()

    async def one_after_another():
        return [await queue.query(partial(str, number)) for number in range(3)]

    assert run(one_after_another()) == ["0", "1", "2"]


def test_a_read_that_fails_or_is_given_up_spoils_no_other_on_its_trip():
    queue = ReadQueue()
    reads = [str, partial(raising, KeyError()), partial(raising, OperationalError()), list]

    async def all_at_once():
        tasks = [asyncio.create_task(queue.query(read)) for read in reads]
        await asyncio.sleep(0)
        tasks[0].cancel()
        return await asyncio.gather(*tasks, return_exceptions=True)

    kinds = list(map(type, run(all_at_once())))
    assert kinds == [asyncio.CancelledError, KeyError, UnavailableError, list]

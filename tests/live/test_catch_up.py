import asyncio
import json
from types import SimpleNamespace

import pytest

from games.live.updates import catch_up
from games.live.updates.hub import Hub
from games.live.updates.subscriber import Subscriber
from tests.support.room import Room

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(
    ("redis_is_down", "seconds_late", "has_events"),
    [(False, 1, True), (False, 60, False), (True, 0.1, True), (True, 1, False)],
)
def test_a_late_update_is_waited_for_and_a_lost_one_is_read_from_the_database(
    monkeypatch, redis_is_down, seconds_late, has_events
):
    room, hub, received = Room("Ann", "Ben"), Hub(), []
    known, late = room.updates

    async def send(text):
        received.append(json.loads(text))

    async def wait(seconds):
        if seconds >= seconds_late:
            await hub.publish(late)

    hub.join(room.id, Subscriber(send, None))
    asyncio.run(hub.publish(known))
    monkeypatch.setattr(catch_up.asyncio, "sleep", wait)
    asyncio.run(catch_up.CatchUp(hub, SimpleNamespace(is_down=redis_is_down))._catch_up())
    assert [each["version"] for each in received] == [1, 2]
    assert bool(received[1]["events"]) == has_events

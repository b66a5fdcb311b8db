import asyncio
import json

from games.live.batch import Update
from games.live.hub import Hub, Watcher


def test_a_watcher_gets_its_own_tables_updates_and_never_an_older_one():
    hub, received = Hub(), []

    async def send(text):
        received.append(json.loads(text)["version"])

    async def watch():
        watcher = Watcher(send)
        hub.join("mine", watcher)
        for table_id, version in [("mine", 5), ("other", 9), ("mine", 4), ("mine", 6)]:
            await hub.publish(Update(table_id, {"version": version}))
        hub.leave("mine", watcher)
        await hub.publish(Update("mine", {"version": 7}))

    asyncio.run(watch())
    assert received == [5, 6]
    assert not hub.is_watched("mine")

"""How long a person waits for a bot, on a quiet server and beside many tables of bots."""

import asyncio
import time
from collections import defaultdict

import httpx
import orjson

from benchmarks import clients
from benchmarks.clients import Headers, Json, Socket, next_update
from benchmarks.servers import Server, pokersite

TABLES, SEATS, PERSONS_PACE = 240, 6, 0.25  # the speed button's fastest
TURNS, SECONDS, SECONDS_TO_SETTLE = 2, 15, 2

Sharks = tuple[Headers, str]
"""A table's host and its id."""

CROWDS: dict[str, list[Json]] = {
    "alone": [{"type": "pause"}],
    "beside a step a second": [{"type": "configure", "pace": 1}, {"type": "resume"}],
    "beside full speed": [{"type": "configure", "pace": 0}],
}


def new_sharks(api: httpx.Client, sharks: int, pace: float) -> Sharks:
    host = clients.new_guest(api, "Host")
    bots = {"bots": sharks, "strategies": ["shark"] * sharks}
    return host, clients.new_table(api, host, n_player=SEATS, pace=pace, **bots)


async def tell_all(site: Server, crowd: list[Sharks], commands: list[Json]) -> None:
    async def tell(host: Headers, table_id: str) -> None:
        async with await clients.join(site, table_id, host) as socket:
            for command in commands:
                await socket.send(orjson.dumps(command | {"id": 1}), text=True)
                while (answer := orjson.loads(await socket.recv()))["type"] != "done":
                    if answer["type"] == "error":
                        raise SystemExit(answer["message"])

    await clients.a_few_at_a_time(tell(*table) for table in crowd)


async def play(person: Socket, waits: list[float]) -> None:
    """Calls down, and adds how long after its deadline each bot's move came."""
    update = await next_update(person)
    while True:
        if is_own_turn := update["you"]["turn"]:
            await person.send(clients.check_or_call(update["you"]))
        last, update = update, await next_update(person)
        if last["table"]["to_act"] and not is_own_turn:
            waits.append(time.time() - last["now"] - PERSONS_PACE)


async def measure(site: Server) -> None:
    with clients.api_of(site) as api:
        host, table_id = new_sharks(api, SEATS - 1, PERSONS_PACE)
        crowd = [new_sharks(api, SEATS, pace=1) for _ in range(TABLES)]
    await tell_all(site, crowd, [{"type": "start"}])
    (person,) = await clients.seat([site], table_id, [host])
    await person.send('{"type": "start"}')
    latest, waits = list[float](), defaultdict[str, list[float]](list)
    playing = asyncio.create_task(play(person, latest))
    for name, commands in [*CROWDS.items()] * TURNS:
        await tell_all(site, crowd, commands)
        await asyncio.sleep(SECONDS_TO_SETTLE)
        latest.clear()
        await asyncio.sleep(SECONDS)
        waits[name] += latest
    if playing.done():
        playing.result()
    print(f"A shark's turn at a person's table, beside {TABLES} tables of sharks")
    for name, seconds in waits.items():
        print(f"  {name:23} {len(seconds):3} turns, {clients.median_and_p99(seconds)}")
    print("Target: no slower than alone")


def main() -> None:
    with pokersite() as site:
        clients.run(measure(site))


if __name__ == "__main__":
    main()

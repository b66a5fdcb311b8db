"""What a player waits for: the others' actions to show, and the table's page to load."""

import asyncio
import json
import re
import statistics
import time
from urllib.parse import urljoin

import httpx
from websockets.asyncio.client import ClientConnection, connect

from benchmarks import clients
from benchmarks.clients import Json
from benchmarks.servers import Server, peer, pokersite

PLAYERS = 6
WARM_UP, ACTIONS = 50, 2_000
IDLE_SECONDS = 0.01
TARGET_MS, TARGET_KB = 20, 150

# A style sheet's or a script's address, in a page or a script.
REFERENCE = re.compile(r'(?:(?:href|src)="(?=/static/)|^(?:import .*|}) from ")([^"]+)', re.M)


async def next_updates(sockets: list[ClientConnection]) -> list[Json]:
    return [json.loads(await socket.recv()) for socket in sockets]


async def seat_players(server: Server) -> tuple[str, list[ClientConnection]]:
    with clients.api_of(server) as api:
        guests = [clients.new_guest(api, f"Player {seat}") for seat in range(1, PLAYERS + 1)]
        table_id = clients.new_table(api, guests[0], rules="classic", n_player=PLAYERS, pace=0)
    sockets = await clients.seat([server], table_id, guests)
    await sockets[0].send('{"type": "start"}')
    return table_id, sockets


async def time_actions(
    sockets: list[ClientConnection], echo_host: Server
) -> dict[str, list[float]]:
    """Each action is followed by an echo of its update, so that both meet the same noise."""
    actions, echoes = list[float](), list[float]()
    updates = await next_updates(sockets)
    async with connect(f"ws://{echo_host}/", proxy=None) as echo:
        while len(actions) < WARM_UP + ACTIONS:
            while not (you := next((u["you"] for u in updates if u["you"]["turn"]), None)):
                updates = await next_updates(sockets)
            act = json.dumps({"type": "act", "turn": you["turn"], "action": "bet", "amount": 1})
            await asyncio.sleep(IDLE_SECONDS)
            start = time.perf_counter()
            await sockets[you["seat"] - 1].send(act)
            texts = [await socket.recv() for socket in sockets]
            actions.append(time.perf_counter() - start)
            updates = [json.loads(text) for text in texts]
            if {update["events"][0]["seat"] for update in updates} != {you["seat"]}:
                raise SystemExit("an update was not the one for the action")

            await asyncio.sleep(2 * IDLE_SECONDS)  # the dealer's own steps finish meanwhile
            start = time.perf_counter()
            await echo.send(texts[0])
            await echo.recv()
            echoes.append(time.perf_counter() - start)
    return {"bare echo": echoes[WARM_UP:], "action to update": actions[WARM_UP:]}


def page_sizes(site: httpx.Client, path: str) -> dict[str, int]:
    """The page and all that it refers to, in bytes on the wire without headers."""
    sizes, waiting = {}, [path]
    while waiting:
        response = site.get(path := waiting.pop()).raise_for_status()
        sizes[path] = response.num_bytes_downloaded
        found = {urljoin(path, each) for each in REFERENCE.findall(response.text)}
        waiting += found - sizes.keys() - set(waiting)
    return sizes


async def measure(server: Server, echo_host: Server) -> None:
    table_id, sockets = await seat_players(server)
    print(f"{PLAYERS} players, {ACTIONS:,} actions, until the last player has the update")
    p99s = []
    for name, seconds in (await time_actions(sockets, echo_host)).items():
        cuts = [1000 * cut for cut in statistics.quantiles(seconds, n=100)]
        p99s.append(cuts[98])
        print(f"  {name:17} median {cuts[49]:5.2f} ms  p99 {cuts[98]:5.2f} ms")
    print(f"  p99 is {p99s[1] / p99s[0]:.1f} times the echo's (target: under {TARGET_MS} ms)")
    with httpx.Client(base_url=f"http://{server}", trust_env=False) as site:
        sizes = page_sizes(site, f"/tables/{table_id}/")
    kilobytes = sum(sizes.values()) / 1000
    print(f"The table page: {kilobytes:.0f} KB in {len(sizes)} files (target: under {TARGET_KB})")


def main() -> None:
    with pokersite() as server, peer("echo") as echo_host:
        asyncio.run(measure(server, echo_host))


if __name__ == "__main__":
    main()

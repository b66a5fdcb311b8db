"""One table with a crowd: what the server's CPU pays for each update that it delivers."""

import statistics
import time
from collections.abc import AsyncIterator
from contextlib import ExitStack
from dataclasses import dataclass, field

from benchmarks import clients
from benchmarks.clients import Socket, a_few_at_a_time, next_update, stranger
from benchmarks.servers import Server, peer, pokersite
from tests.support.daemons import Redis

PLAYERS = 6
PASSES = 5
DELIVERIES_A_PASS = 50_000
GROUP_SENDS_A_PASS = 3  # each takes about a second
BARE, OURS = "bare ASGI on Daphne", "Pokersite"


@dataclass
class Crowd:
    server: Server
    sockets: list[Socket]
    costs: list[float] = field(default_factory=list)

    async def receive(self, updates: AsyncIterator[None]) -> list[str]:
        """Notes the cost of the updates, and returns them, once every watcher has had each."""
        texts, before = [], self.server.cpu_seconds()
        async for _ in updates:
            (text,) = {await socket.recv(decode=True) for socket in self.sockets}
            texts.append(text)
        self.costs.append((self.server.cpu_seconds() - before) / len(texts) / len(self.sockets))
        return texts

    async def repeat(self, texts: list[str]) -> AsyncIterator[None]:
        for text in texts:
            await self.sockets[0].send(text)
            yield


class Players:
    def __init__(self, sockets: list[Socket]) -> None:
        self.waits: list[float] = []
        self._sockets = sockets
        self._to_act: clients.Json | None = None

    async def start(self) -> None:
        await self._sockets[0].send('{"type": "start"}')
        while not self._to_act:
            await self._follow()

    async def play(self, updates: int) -> AsyncIterator[None]:
        """Yields for each update, and ends when the table waits for a player."""
        while updates > 0 or not self._to_act:
            start = time.perf_counter()
            if you := self._to_act:
                await self._sockets[you["seat"] - 1].send(clients.check_or_call(you))
            await self._follow()
            if you:
                self.waits.append(time.perf_counter() - start)
            yield
            updates -= 1

    async def _follow(self) -> None:
        yous = [(await next_update(each))["you"] for each in self._sockets]
        self._to_act = next((you for you in yous if you["turn"]), None)


async def compare(size: int, site: Server, peers: dict[str, Server]) -> None:
    with clients.api_of(site) as api:
        guests = [clients.new_guest(api, f"Player {seat}") for seat in range(1, PLAYERS + 1)]
        table = clients.new_table(api, guests[0], n_player=PLAYERS, pace=0, turn_seconds=3600)
    players = Players(await clients.seat([site], table, guests))
    await players.start()

    joining = (clients.join(site, table, stranger()) for _ in range(size))
    crowds = {OURS: Crowd(site, await a_few_at_a_time(joining))}
    for name, server in peers.items():
        opening = (clients.open_socket(server, table, stranger()) for _ in range(size))
        crowds[name] = Crowd(server, await a_few_at_a_time(opening))

    lengths: list[int] = []
    for _ in range(PASSES):
        texts = await crowds[OURS].receive(players.play(DELIVERIES_A_PASS // size))
        lengths += map(len, texts)
        for name in peers:
            same = texts if name == BARE else texts[:GROUP_SENDS_A_PASS]
            await crowds[name].receive(crowds[name].repeat(same))

    print(f"{size:,} watchers, updates of {statistics.mean(lengths):,.0f} bytes: CPU for each")
    ours = statistics.median(crowds[OURS].costs)
    for name, crowd in crowds.items():
        cost = statistics.median(crowd.costs)
        ratio = f"ours is {ours / cost:.2f} of it, or {cost / ours:.1f}x cheaper"
        print(f"  {name:24} {cost * 1e6:6.1f} us  {'' if name == OURS else ratio}")
        clients.drop(crowd.sockets)
    print(f"  writing to all watchers takes {1000 * ours * size:.0f} ms of CPU")
    print(f"  from an action until all players have it: {clients.median_and_p99(players.waits)}")


def main() -> None:
    with ExitStack() as stack:
        start = stack.enter_context
        site, bare = start(pokersite()), start(peer("broadcast"))
        layers = {
            "group_send, in memory": start(peer("group_send")),
            "group_send, on Redis": start(peer("group_send", LAYER_URL=start(Redis()).url())),
        }
        clients.run(compare(1_000, site, {BARE: bare} | layers))
        clients.run(compare(5_000, site, {BARE: bare}))
    print("Targets: at most 1.25 of bare Daphne, and 8x cheaper than group_send")


if __name__ == "__main__":
    main()

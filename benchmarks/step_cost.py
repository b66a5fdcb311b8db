"""A server's CPU for one step, beside bare Daphne taking one message and sending four frames.

Both servers carry their load at the same time, so a change in the machine's speed affects both.
"""

import asyncio
import random
import statistics
import time
from dataclasses import dataclass

from benchmarks import clients
from benchmarks.club import PACE, SEATS, Club
from benchmarks.servers import Server, peer, pokersite

TABLES = 300
WARM_UP_SECONDS, SECONDS, PASSES = 25, 10, 5


@dataclass
class BareTables:
    """Their one message asks for frames as long as the club's updates are on average."""

    server: Server
    club: Club
    steps: int = 0

    async def play(self, number: int) -> None:
        sockets = [await clients.open_socket(self.server, str(number), {}) for _ in range(SEATS)]
        due = time.time() + random.Random(number).uniform(0, PACE)
        try:
            while True:
                await asyncio.sleep(due - time.time())
                await sockets[self.steps % SEATS].send(str(self.club.log.mean_size))
                for socket in sockets:
                    await socket.recv(decode=False)
                self.steps, due = self.steps + 1, due + PACE
        finally:
            clients.drop(sockets)


async def one_pass(site: Server, club: Club, bare: BareTables) -> tuple[float, float]:
    """Milliseconds of CPU for a step: ours, and the peer's."""

    def totals() -> list[float]:
        steps = len(club.log.times) / SEATS
        return [site.cpu_seconds(), steps, bare.server.cpu_seconds(), bare.steps]

    before = totals()
    await asyncio.sleep(SECONDS)
    cpu, steps, bare_cpu, bare_steps = (a - b for a, b in zip(totals(), before, strict=True))
    club.check()
    return 1000 * cpu / steps, 1000 * bare_cpu / bare_steps


async def measure(site: Server, daphne: Server) -> None:
    club = await Club.open([site], TABLES)
    club.play(spread_over=WARM_UP_SECONDS)
    await asyncio.sleep(WARM_UP_SECONDS)
    bare = BareTables(daphne, club)
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(bare.play(number)) for number in range(TABLES)]
        await asyncio.sleep(5)
        passes = [await one_pass(site, club, bare) for _ in range(PASSES)]
        for task in playing:
            task.cancel()
    await club.close()
    ours, peers = map(statistics.median, zip(*passes, strict=True))
    ratios = sorted(cost / bare_cost for cost, bare_cost in passes)
    print(f"CPU for a step at {TABLES} tables, with {SEATS} frames of {club.log.mean_size:,} bytes")
    print(f"  bare Daphne {peers:5.2f} ms")
    print(f"  Pokersite   {ours:5.2f} ms  {statistics.median(ratios):.1f}x (target: 2x)")
    print(f"  The {PASSES} passes gave {ratios[0]:.1f}x to {ratios[-1]:.1f}x")


def main() -> None:
    with pokersite() as site, peer("tables") as daphne:
        clients.run(measure(site, daphne))


if __name__ == "__main__":
    main()

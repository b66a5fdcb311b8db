"""Five hundred tables at play: how long an update takes."""

import asyncio
import time
from collections.abc import Sequence

from benchmarks import clients
from benchmarks.clients import median_and_p99
from benchmarks.club import SEATS, Club
from benchmarks.servers import Server, peer, pokersite

TABLES = 100, 200, 300, 500
WARM_UP_SECONDS, SECONDS = 25, 30  # a game takes about as long as the warm-up
ECHOES_A_SECOND = 50
UPDATE = "x" * 3_000


async def time_echoes(echo: Server, seconds: float) -> list[float]:
    socket, waits = await clients.open_socket(echo, "", {}), []
    end = time.time() + seconds
    while (sent := time.time()) < end:
        await socket.send(UPDATE)
        await socket.recv()
        waits.append(time.time() - sent)
        await asyncio.sleep(1 / ECHOES_A_SECOND)
    await socket.close()
    return waits


async def measure_play(club: Club, servers: Sequence[Server], echo: Server, seconds: float) -> None:
    """Prints the waits and each server's costs."""
    start, before = time.time(), [server.cpu_seconds() for server in servers]
    echoes = await time_echoes(echo, seconds)
    used = [server.cpu_seconds() - then for server, then in zip(servers, before, strict=True)]
    await asyncio.sleep(5)  # for what is still on its way
    club.check()
    waits, lost = club.log.waits(start, start + seconds), club.log.lost(until=start + seconds)
    steps = len(waits) // SEATS
    print(f"  {steps / seconds:.0f} steps a second, {len(waits):,} updates, {lost} lost")
    print(f"  deadline or action to update: {median_and_p99(waits)}")
    print(f"  bare echo, meanwhile:         {median_and_p99(echoes)}")
    for server, cpu in zip(servers, used, strict=True):
        cost = f"{cpu / seconds:.0%} of a core, {1000 * cpu / steps:.2f} ms a step"
        print(f"  a server: {cost}, {server.kilobytes() / 1000:.0f} MB")


async def measure(site: Server, echo: Server) -> None:
    club = await Club.open([site], max(TABLES))
    for tables in TABLES:
        print(f"{tables} Hold'em tables with {SEATS} players each")
        club.play(spread_over=WARM_UP_SECONDS, tables=tables)
        await asyncio.sleep(WARM_UP_SECONDS + 5)
        await measure_play(club, [site], echo, SECONDS)
    print(f"Target: p99 under 50 ms with {max(TABLES)} tables, and none lost")
    await club.close()


def main() -> None:
    with pokersite() as site, peer("echo") as echo:
        clients.run(measure(site, echo))


if __name__ == "__main__":
    main()

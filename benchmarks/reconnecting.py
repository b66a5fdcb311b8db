"""A thousand players come back at once: after their network has failed, and after a restart."""

import asyncio
import multiprocessing
import tempfile
import time
from concurrent.futures import Executor, ProcessPoolExecutor

from benchmarks import clients
from benchmarks.club import SEATS, Club
from benchmarks.servers import Server, pokersite_in

PLAYERS = 1_000
OTHER_TABLES = 100
SECONDS_OF_PLAY = 10


async def come_back(club: Club, site: Server, process: Executor) -> tuple[float, float]:
    """When they began, and how long it took. They have a process of their own."""
    seats = [(table.id, table.version, guest) for table in club.tables for guest in table.guests]
    return await asyncio.wrap_future(process.submit(_all_at_once, site.host, seats))


def _all_at_once(host: str, seats: list[tuple[str, int, clients.Headers]]) -> tuple[float, float]:
    async def rejoin(table_id: str, version: int, guest: clients.Headers) -> clients.Socket:
        socket = await clients.open_socket(host, table_id, guest)
        view = await clients.next_update(socket)
        if not view["you"] or view["version"] < version:
            raise SystemExit("a player came back to no seat, or to an older view than they had")
        return socket

    async def rejoin_all() -> tuple[float, float]:
        start = time.time()
        sockets = await asyncio.gather(*(rejoin(*seat) for seat in seats))
        seconds = time.time() - start
        clients.drop(sockets)
        return start, seconds

    return clients.run(rejoin_all())


async def measure(folder: str, process: Executor) -> None:
    print(f"{PLAYERS:,} players reconnect at once, in mid-game (target: all current within 5 s)")
    with pokersite_in(folder) as site:
        club, others = (
            await Club.open([site], PLAYERS // SEATS, browsers=SEATS - 1),
            await Club.open([site], OTHER_TABLES),
        )
        club.play(spread_over=1)
        others.play(spread_over=SECONDS_OF_PLAY)
        await asyncio.sleep(SECONDS_OF_PLAY / 2)
        await club.close()
        await asyncio.sleep(2 * SECONDS_OF_PLAY)

        start, seconds = await come_back(club, site, process)
        await asyncio.sleep(5)  # for what is still on its way
        await others.close()
        print(f"  after a network failure: {seconds:.1f} s")
        for name, begin, length in (
            ("before", start - seconds - 2, seconds),
            ("meanwhile", start, seconds),
            ("as all drop", start + seconds, 2),
        ):
            waits = others.log.waits(begin, begin + length)
            pace = f"{len(waits) / SEATS / length:3.0f} steps a second"
            print(f"    other tables, {name:11}: {pace}, {clients.median_and_p99(waits)}")
        lost = others.log.lost(until=start + seconds)
        print(f"    they lost {lost} updates (target: none, and a p99 under 100 ms)")
    with pokersite_in(folder) as site:
        _, seconds = await come_back(club, site, process)
        print(f"  after a restart:         {seconds:.1f} s")


def main() -> None:
    # Waiting for that process to end would hold up the other tables' clients, so it ends last.
    process = ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn"))
    with process, tempfile.TemporaryDirectory() as folder:
        clients.run(measure(folder, process))


if __name__ == "__main__":
    main()

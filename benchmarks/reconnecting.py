"""A thousand players come back at once: after their network has failed, and after a restart."""

import asyncio
import tempfile
import time

from benchmarks import clients
from benchmarks.club import SEATS, Club
from benchmarks.servers import Server, pokersite_in

PLAYERS = 1_000
OTHER_TABLES = 100
SECONDS_OF_PLAY = 10


async def come_back(club: Club, site: Server) -> float:
    """The seconds until all have their seats' views."""

    async def rejoin(table_id: str, guest: clients.Headers) -> clients.Socket:
        socket = await clients.open_socket(site, table_id, guest)
        view = await clients.next_update(socket)
        if not view["you"]["cards"]:
            raise SystemExit("a player came back to no cards")
        return socket

    start = time.perf_counter()
    sockets = await asyncio.gather(
        *(rejoin(table.id, guest) for table in club.tables for guest in table.guests)
    )
    seconds = time.perf_counter() - start
    clients.drop(sockets)
    return seconds


async def measure(folder: str) -> None:
    print(f"{PLAYERS:,} players reconnect at once, in mid-game (target: all current within 5 s)")
    with pokersite_in(folder) as site:
        club, others = await Club.open([site], PLAYERS // SEATS), await Club.open([site], OTHER_TABLES)
        club.play(spread_over=1)
        others.play(spread_over=SECONDS_OF_PLAY)
        await asyncio.sleep(SECONDS_OF_PLAY / 2)
        await club.close()
        await asyncio.sleep(SECONDS_OF_PLAY)

        start = time.time()
        seconds = await come_back(club, site)
        await asyncio.sleep(2)  # for what is still on its way
        await others.close()
        print(f"  after a network failure: {seconds:.1f} s")
        for name, begin in ("before", start - seconds), ("meanwhile", start):
            waits = others.log.waits(begin, begin + seconds)
            pace = f"{len(waits) / SEATS / seconds:3.0f} steps a second"
            print(f"    {OTHER_TABLES} other tables, {name:9}: {pace}, {clients.median_and_p99(waits)}")
        print(f"    they lost {others.log.lost} updates")
    with pokersite_in(folder) as site:
        print(f"  after a restart:         {await come_back(club, site):.1f} s")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        clients.run(measure(folder))


if __name__ == "__main__":
    main()

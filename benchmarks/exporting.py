"""How fast a long table is exported, in how much memory, and what other tables feel of it.

Playing the hands takes a minute or two. Name a folder to keep them in for the next run.
"""

import asyncio
import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

import httpx

from benchmarks import clients, servers
from benchmarks.club import Club
from benchmarks.commands import cost_in
from games.formats.exports import FORMATS

HANDS, TABLES, QUIET_SECONDS = 20_000, 50, 10
TARGETS = "3,000 hands a second, within 30 MB, and a p99 under 100 ms"
BYTES_BY_TABLE = """
    SELECT tbl_name, type, sum(pgsize) FROM dbstat JOIN sqlite_schema USING (name)
    WHERE tbl_name IN ('games_game', 'games_hand', 'games_round') GROUP BY 1, 2
"""


def stock(folder: str) -> str:
    """Returns the table's id."""
    file = Path(folder) / "pokersite.sqlite3"
    if not file.exists():
        code = f"from benchmarks.stocked_site import stock_one_table; stock_one_table({HANDS})"
        cost_in(folder, "migrate")
        cost_in(folder, "shell", "-c", code)
    with closing(sqlite3.connect(file)) as database:
        longest = "SELECT id FROM games_table WHERE game_number = ?"
        (table_id,) = database.execute(longest, [HANDS]).fetchone()
        print("Bytes stored for a six-handed Hold'em hand")
        for table, kind, size in database.execute(BYTES_BY_TABLE):
            print(f"  {table:12} {kind:5} {size / HANDS:4.0f}")
    return str(table_id)


def download(server: servers.Server, table_id: str, format_name: str) -> None:
    url = f"http://{server}/api/tables/{table_id}/export/?format={format_name}"
    with httpx.stream("GET", url, trust_env=False, timeout=60) as response:
        for _ in response.raise_for_status().iter_raw():
            pass


async def watch(server: servers.Server, club: Club, work: Callable[[], None]) -> tuple[float, str]:
    """The seconds that the work took, and how the server fared meanwhile."""
    async with httpx.AsyncClient(trust_env=False) as monitor:
        start, cpu, kilobytes = time.time(), server.cpu_seconds(), server.kilobytes()
        working, checks = asyncio.create_task(asyncio.to_thread(work)), []
        while not (await asyncio.wait([working], timeout=0.25))[0]:
            kilobytes = max(kilobytes, server.kilobytes())
            answer = await monitor.get(f"http://{server}/healthz")
            checks.append(answer.raise_for_status().elapsed.total_seconds())
    working.result()
    end, cpu = time.time(), server.cpu_seconds() - cpu
    waits = clients.median_and_p99(club.log.waits(start, end))
    used = f"{cpu:4.1f} s of CPU, at most {kilobytes / 1000:3.0f} MB"
    return end - start, f"{used}, {waits}, /healthz {clients.median_and_p99(checks)}"


def measure_command(folder: str, table_id: str) -> None:
    print(f"export_hands for {HANDS:,} of them, start to finish")
    for name in FORMATS:
        cost = cost_in(folder, "export_hands", table_id, "--format", name)
        used = f"{cost.cpu_seconds:4.1f} s of CPU, at most {cost.megabytes:3.0f} MB"
        print(f"  {name:10} {HANDS / cost.seconds:7,.0f} a second  {used}")


def measure_alone(server: servers.Server, table_id: str) -> None:
    print("Downloading them from an idle server")
    for name in FORMATS:
        start = time.perf_counter()
        download(server, table_id, name)
        print(f"  {name:10} {HANDS / (time.perf_counter() - start):7,.0f} a second")


async def measure_beside_tables(server: servers.Server, table_id: str) -> None:
    print(f"Downloading them, and the updates at {TABLES} other tables")
    club = await Club.open([server], TABLES)
    club.play(spread_over=1)
    await asyncio.sleep(2)
    _, idle = await watch(server, club, partial(time.sleep, QUIET_SECONDS))
    print(f"  {f'no export for {QUIET_SECONDS} s':27}  {idle}")
    for name in FORMATS:
        seconds, cost = await watch(server, club, partial(download, server, table_id, name))
        print(f"  {name:10} {HANDS / seconds:7,.0f} a second  {cost}")
    club.check()
    await club.close()


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = [*sys.argv[1:], temporary][0]
        table_id = stock(folder)
        measure_command(folder, table_id)
        with servers.pokersite_in(folder) as server:
            measure_alone(server, table_id)
        with servers.pokersite_in(folder) as server:  # a new one, whose memory has yet to grow
            clients.run(measure_beside_tables(server, table_id))
    print(f"  The targets are {TARGETS}")


if __name__ == "__main__":
    main()

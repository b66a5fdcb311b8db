"""Steps a second, flat out, beside the ORM saving the same rows with no poker."""

import asyncio
import os
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing

from benchmarks import clients
from benchmarks.servers import Server, pokersite_in
from pokersite.environment import SQLITE_NAME

TABLES, SEATS = 50, 6
SECONDS, PASSES = 15, 3


async def start_tables(site: Server) -> None:
    with clients.api_of(site) as api:
        host = clients.new_guest(api, "Host")
        bots = {"n_player": SEATS, "bots": SEATS, "strategies": ["caller"] * SEATS}
        tables = [clients.new_table(api, host, **bots, pace=0) for _ in range(TABLES)]
    sockets = [await clients.join(site, table, host) for table in tables]
    for socket in sockets:
        await socket.send('{"type": "start"}')
    for socket in sockets:
        await clients.next_update(socket)
    clients.drop(sockets)
    await asyncio.sleep(1)


def steps_so_far(folder: str) -> int:
    with closing(sqlite3.connect(f"{folder}/{SQLITE_NAME}")) as database:
        return int(database.execute("SELECT sum(version) FROM games_table").fetchone()[0])


def one_pass() -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        with pokersite_in(folder) as site:
            clients.run(start_tables(site))
            before, start = steps_so_far(folder), time.perf_counter()
            time.sleep(SECONDS)
            ours = (steps_so_far(folder) - before) / (time.perf_counter() - start)
        script = "from benchmarks.saving_again import main; main()"
        command = [sys.executable, "-m", "pokersite", "shell", "-v0", "-c", script]
        peers = subprocess.check_output(command, env=os.environ | {"POKERSITE_DATA_DIR": folder})
    return ours, float(peers)


def main() -> None:
    ours, peers = map(statistics.median, zip(*(one_pass() for _ in range(PASSES)), strict=True))
    print(f"Durable steps a second, at {TABLES} Hold'em tables of {SEATS} bots with no pause")
    print(f"  the ORM alone {peers:6,.0f}")
    print(f"  Pokersite     {ours:6,.0f}  {ours / peers:.2f} of that (target: at least 0.5)")


if __name__ == "__main__":
    main()

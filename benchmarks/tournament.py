"""Bots play a tournament to its winner: whether a step costs more in a field ten times the size."""

import sqlite3
import tempfile
import time
from contextlib import closing

import httpx

from benchmarks import clients
from benchmarks.servers import pokersite_in
from pokersite.environment import SQLITE_NAME

FIELDS = (100, 1000)
# Stacks of 10 big blinds, and blinds that double after every hand.
LEVELS = [[500 * 2**level, 1000 * 2**level] for level in range(14)]

_PROGRESS = """SELECT status, (SELECT sum(version) FROM games_table),
    (SELECT count(*) FROM games_game) FROM games_tournament"""


def play(bots: int) -> float:
    """Prints one row, and returns the server's CPU time for each step."""
    with tempfile.TemporaryDirectory() as folder, pokersite_in(folder) as site:
        with clients.api_of(site) as api:
            api.timeout = httpx.Timeout(60)
            host = clients.new_guest(api, "Host")
            choices = {"bots": bots, "pace": 0, "levels": LEVELS, "level_hands": 1}
            made = api.post("tournaments/", json=choices, headers=host).json()
            cpu_before, began = site.cpu_seconds(), time.perf_counter()
            api.post(f"tournaments/{made['id']}/start/", headers=host)
        status, kilobytes = "running", 0.0
        with closing(sqlite3.connect(f"{folder}/{SQLITE_NAME}")) as database:
            while status == "running":
                time.sleep(0.2)
                kilobytes = max(kilobytes, site.kilobytes())
                ((status, steps, hands),) = database.execute(_PROGRESS).fetchall()
        if status != "finished":
            raise SystemExit(f"the tournament is {status}")
        cpu, seconds = site.cpu_seconds() - cpu_before, time.perf_counter() - began
    print(
        f"  {bots:5,} bots  {hands:6,} hands  {steps:7,} steps  {seconds:5.0f} s  "
        f"{cpu:5.1f} s of CPU  {1000 * cpu / steps:.2f} ms a step  {kilobytes / 1000:.0f} MB"
    )
    return float(cpu / steps)


def main() -> None:
    print("A tournament of bots at tables of nine, with no pause")
    small, large = map(play, FIELDS)
    print(f"  A step costs {large / small:.2f} times as much (target: no more)")


if __name__ == "__main__":
    main()

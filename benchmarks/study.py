"""How long a player waits at a real `serve`: for a review of 100 hands, and to find a hand.

The first review includes starting a worker. Give a number to search other than 30,000 hands.
"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx

from benchmarks.commands import cost_in
from benchmarks.history import milliseconds
from benchmarks.servers import Server, pokersite_in

HANDS = 30_000
TARGET_SECONDS = 10
REPEATS = 5
SEARCHES = (
    "",
    "sort=loss&page=400",
    "result=lost&position=button&showdown=yes&pot=10&sort=pot",
    "cards=AK,QQ%2B&sort=cards",
    "cards=random&sort=position",
)


def cpu_seconds(server: Server) -> tuple[float, float]:
    """The server's own, and its workers'."""
    workers = (sum(each.cpu_times()[:2]) for each in server.process.children())
    return server.cpu_seconds(), sum(workers)


def wait_for(label: str, server: Server, site: httpx.Client, path: str) -> None:
    """Asks again until the work is done, as the page's script does."""
    start, before = time.perf_counter(), cpu_seconds(server)
    while 'id="working"' in site.get(path).raise_for_status().text:
        pass
    own, workers = (end - begin for begin, end in zip(before, cpu_seconds(server), strict=True))
    seconds = time.perf_counter() - start
    print(
        f"  {label:16} {seconds:5.1f} s. CPU: {own:.1f} s in the server, {workers:.1f} in workers"
    )


def main() -> None:
    n_hands = int(sys.argv[1]) if sys.argv[1:] else HANDS
    with tempfile.TemporaryDirectory() as folder:
        stock = f"from benchmarks.stocked_player import main; main({n_hands})"
        cost_in(folder, "shell", "-c", stock)
        student = json.loads((Path(folder) / "student.json").read_text())
        with (
            pokersite_in(folder) as server,
            httpx.Client(
                base_url=f"http://{server}", cookies=student["cookies"], trust_env=False, timeout=60
            ) as site,
        ):
            print(f"A review of 100 hands. The target is {TARGET_SECONDS} s")
            for label, path in student["reviews"].items():
                wait_for(label, server, site, path)
            print(f"Finding among {n_hands:,} more hands, median of {REPEATS}")
            wait_for("the first visit", server, site, "/me/hands/")
            for search in SEARCHES:
                before = server.cpu_seconds()
                times = [milliseconds(site, f"/me/hands/?{search}") for _ in range(REPEATS)]
                cpu = 1000 * (server.cpu_seconds() - before) / REPEATS
                print(f"  {statistics.median(times):5.0f} ms, {cpu:4.0f} of CPU  ?{search}")


if __name__ == "__main__":
    main()

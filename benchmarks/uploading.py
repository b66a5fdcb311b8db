"""Whether tables keep their pace while somebody's upload is imported."""

import asyncio
import statistics
import time

import httpx

from benchmarks import servers
from benchmarks.club import Club
from benchmarks.importing import bots_games
from games.formats.phh.writer import write_phh

TABLES, HANDS, QUIET_SECONDS = 20, 3000, 10


def upload(server: servers.Server, hands: str) -> None:
    """Returns once the page says that all are imported."""
    with httpx.Client(base_url=f"http://{server}", trust_env=False, timeout=60) as browser:
        browser.get("/imports/")
        (token,) = (each for name, each in browser.cookies.items() if name.startswith("csrftoken"))
        browser.post(
            "/imports/", files={"hands": ("a.phhs", hands)}, headers={"X-CSRFToken": token}
        )
        while "<progress" in (page := browser.get("/imports/").text):
            time.sleep(1)
        assert f"{HANDS:,} hands imported." in page


async def measure(server: servers.Server, hands: str) -> None:
    club = await Club.open([server], TABLES)
    club.play(spread_over=1)
    await asyncio.sleep(2)
    for name, meanwhile in (
        ("before", lambda: time.sleep(QUIET_SECONDS)),
        ("during", lambda: upload(server, hands)),
    ):
        start, cpu = time.time(), server.cpu_seconds()
        await asyncio.to_thread(meanwhile)
        seconds, waits = time.time() - start, club.log.waits(start, time.time())
        median, p99 = statistics.median(waits), statistics.quantiles(waits, n=100)[-1]
        share = (server.cpu_seconds() - cpu) / seconds
        print(
            f"  {name}: {seconds:.0f} s, median {1000 * median:.0f} ms, p99 {1000 * p99:.0f} ms, "
            f"the server's process at {share:.0%} of a core"
        )
    club.check()
    await club.close()


def main() -> None:
    hands = "".join(write_phh(bots_games(HANDS)))
    print(f"Updates at {TABLES} tables, before and during an upload of {HANDS:,} hands")
    with servers.pokersite() as server:
        asyncio.run(measure(server, hands))


if __name__ == "__main__":
    main()

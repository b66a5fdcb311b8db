"""One server and two, on PostgreSQL and Redis: what a step costs each part."""

import asyncio
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack

import psutil

from benchmarks import clients
from benchmarks.busy_tables import WARM_UP_SECONDS, measure_play
from benchmarks.club import SEATS, Club
from benchmarks.servers import Server, peer, pokersite_in
from tests.support.daemons import Postgres, Redis

TABLES = 100  # few enough that two cores carry the servers, both databases and the load
SECONDS = 30


def cpu_seconds_of(process_id: int) -> float:
    """With its children's, living or not."""
    parent = psutil.Process(process_id)
    return float(sum(sum(each.cpu_times()[:4]) for each in (parent, *parent.children())))


async def measure(servers: Sequence[Server], echo: Server, daemons: dict[str, int]) -> None:
    club = await Club.open(servers, TABLES)
    club.play(spread_over=WARM_UP_SECONDS)
    await asyncio.sleep(WARM_UP_SECONDS)
    before = {name: cpu_seconds_of(process_id) for name, process_id in daemons.items()}
    steps_before = len(club.log.times) / SEATS
    await measure_play(club, servers, echo, SECONDS)
    steps = len(club.log.times) / SEATS - steps_before
    for name, process_id in daemons.items():
        print(
            f"  {name}: {1000 * (cpu_seconds_of(process_id) - before[name]) / steps:.2f} ms a step"
        )
    await club.close()


def main() -> None:
    with Postgres() as postgres, Redis() as redis, peer("echo") as echo:
        daemons = {"PostgreSQL": postgres.process.pid, "Redis": redis.process.pid}
        for n_servers in (1, 2):
            print(f"{TABLES} Hold'em tables with {SEATS} players each; servers: {n_servers}")
            urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
            with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
                start = stack.enter_context
                servers = [start(pokersite_in(folder, **urls)) for _ in range(n_servers)]
                clients.run(measure(servers, echo, daemons))


if __name__ == "__main__":
    main()

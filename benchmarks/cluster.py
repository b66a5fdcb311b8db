"""One server and two, on PostgreSQL and Redis: what a step costs each part."""

import asyncio
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack

import psutil

from benchmarks import clients
from benchmarks.clients import median_and_p99
from benchmarks.club import SEATS, Club
from benchmarks.servers import Server, pokersite_in
from tests.support.daemons import Postgres, Redis

TABLES = 100  # few enough that two cores carry the servers, both databases and the load
WARM_UP_SECONDS, SECONDS, IDLE_SECONDS = 20, 30, 4


def rows_read(postgres: Postgres) -> int:
    reads = "SELECT sum(rows) FROM pg_stat_statements WHERE query LIKE 'SELECT%games\\_%'"
    return int(postgres.query(reads)[0][0])


def connections(postgres: Postgres) -> int:
    ours = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'pokersite'"
    return int(postgres.query(ours)[0][0])


def cpu_seconds_of(process_id: int) -> float:
    """With its children's, living or not."""
    parent = psutil.Process(process_id)
    return float(sum(sum(each.cpu_times()[:4]) for each in (parent, *parent.children())))


async def measure(
    groups: Sequence[Sequence[Server]], tables: int, postgres: Postgres, redis: Redis
) -> float:
    """Each group of servers shares some tables. Returns the servers' ms of CPU for a step."""
    servers = [server for group in groups for server in group]
    clubs = [await Club.open(group, tables // len(groups)) for group in groups]
    await asyncio.sleep(IDLE_SECONDS)
    rows = rows_read(postgres)
    await asyncio.sleep(IDLE_SECONDS)
    rows_a_second = (rows_read(postgres) - rows) / IDLE_SECONDS / len(servers)

    def totals() -> list[float]:
        steps = sum(len(club.log.times) for club in clubs) / SEATS
        daemons = [cpu_seconds_of(each.process.pid) for each in (postgres, redis)]
        return [steps, sum(server.cpu_seconds() for server in servers), *daemons]

    for club in clubs:
        club.play(spread_over=WARM_UP_SECONDS)
    await asyncio.sleep(WARM_UP_SECONDS)
    start, before = time.time(), totals()
    await asyncio.sleep(SECONDS)
    steps, *used = (now - then for now, then in zip(totals(), before, strict=True))
    ours, postgresql, relay = (1000 * seconds / steps for seconds in used)
    await asyncio.sleep(2)  # for what is still on its way
    waits = [wait for club in clubs for wait in club.log.waits(start, start + SECONDS)]
    lost = sum(club.log.lost(until=start + SECONDS) for club in clubs)

    print(f"  {steps / SECONDS:.0f} steps a second, {median_and_p99(waits)}, {lost} lost")
    print(
        f"  a step: {ours:.2f} ms in servers, {postgresql:.2f} in PostgreSQL, {relay:.2f} in Redis"
    )
    print(f"  a server has {connections(postgres) / len(servers):.0f} connections (target: 6)")
    print(f"  while no table moves, it reads {rows_a_second:.0f} rows a second")
    for club in clubs:
        club.check()
        await club.close()
    return ours


def measure_site(sizes: Sequence[int], tables: int, postgres: Postgres, redis: Redis) -> float:
    urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        start = stack.enter_context
        groups = [[start(pokersite_in(folder, **urls)) for _ in range(size)] for size in sizes]
        return clients.run(measure(groups, tables, postgres, redis))


def main() -> None:
    with Postgres("--shared_preload_libraries=pg_stat_statements") as postgres, Redis() as redis:
        postgres.query("CREATE EXTENSION pg_stat_statements")
        print(f"{TABLES} Hold'em tables with {SEATS} players each, on one server")
        alone = measure_site([1], TABLES, postgres, redis)
        for tables, sizes in (2 * TABLES, [1, 1]), (TABLES, [1, 1]), (TABLES, [2]):
            where = "both" if sizes == [2] else "one of them, as nginx routes them"
            print(f"{tables} tables on two servers, with each table's players on {where}")
            ratio = measure_site(sizes, tables, postgres, redis) / alone
            print(f"  {ratio:.2f}x the CPU of one server (target: 1.1x)")


if __name__ == "__main__":
    main()

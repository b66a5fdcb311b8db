"""What a socket and a table cost while nothing happens."""

import asyncio

from benchmarks import clients
from benchmarks.clients import Socket, a_few_at_a_time, stranger
from benchmarks.club import Club
from benchmarks.servers import Server, peer, pokersite

WARM_UP, SOCKETS = 500, 4_000
TABLES = 250
SECONDS = 20  # Daphne pings each socket once in this time


async def share_of_a_core(server: Server) -> str:
    await asyncio.sleep(2)
    before = server.cpu_seconds()
    await asyncio.sleep(SECONDS)
    return f"{(server.cpu_seconds() - before) / SECONDS:.2%} of a core"


async def measure_sockets(name: str, server: Server, table_id: str = "") -> None:
    async def more(number: int) -> list[Socket]:
        join = clients.join if table_id else clients.open_socket
        return await a_few_at_a_time(join(server, table_id, stranger()) for _ in range(number))

    sockets = await more(WARM_UP)
    before = server.kilobytes()
    sockets += await more(SOCKETS)
    cpu = await share_of_a_core(server)
    each = (server.kilobytes() - before) / SOCKETS
    print(f"  {name:12} {each:4.1f} KB each, and {cpu} for all {len(sockets):,}")
    clients.drop(sockets)


async def measure_tables(site: Server) -> None:
    print("Idle tables, with no sockets (target: no CPU)")
    print(f"  none: {await share_of_a_core(site)}")
    club = await Club.open([site], TABLES, turn_seconds=3600)
    for table in club.tables[::2]:
        await table.sockets[0].send('{"type": "start"}')
    await club.close()
    await asyncio.sleep(10)  # their sockets' ends are noted
    print(f"  {TABLES}, waiting to start or for an action: {await share_of_a_core(site)}")


def main() -> None:
    print("Idle sockets, each from an address of its own (target: 35 KB)")
    with peer("echo") as bare:
        clients.run(measure_sockets("bare Daphne", bare))
    with pokersite() as site, clients.api_of(site) as api:
        table_id = clients.new_table(api, clients.new_guest(api, "Host"))
        clients.run(measure_sockets("Pokersite", site, table_id))
    with pokersite() as site:
        clients.run(measure_tables(site))


if __name__ == "__main__":
    main()

"""Hold'em tables of four guests, each table taking one step a second."""

import asyncio
import random
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Self

from benchmarks import clients
from benchmarks.clients import Headers, Json, Socket, next_update
from benchmarks.servers import Server

SEATS = 4
PACE = 1
QUICKEST_ACTION_SECONDS = 0.2


@dataclass
class Log:
    """For each update that a socket got: when its step was due or was sent, and when it came."""

    times: list[tuple[float, float]] = field(default_factory=list)
    total_size: int = 0
    gaps: int = 0
    awaited: dict[Socket, float] = field(default_factory=dict)
    """By socket, when the step was due whose update it has yet to get."""

    @property
    def mean_size(self) -> int:
        return self.total_size // len(self.times)

    def lost(self, until: float) -> int:
        """Skipped, or due by then and still not here."""
        return self.gaps + sum(due < until for due in self.awaited.values())

    def waits(self, start: float, end: float) -> list[float]:
        return [came - due for due, came in self.times if start <= due < end]


@dataclass
class Table:
    id: str
    guests: list[Headers]
    sockets: list[Socket]
    log: Log
    version: int = 0
    _due: dict[int, float] = field(default_factory=dict)

    async def play(self, after: float) -> None:
        await asyncio.sleep(after)
        started = time.time()
        await self.sockets[0].send('{"type": "start"}')
        await asyncio.gather(*(self._play_seat(socket, started) for socket in self.sockets))

    async def _play_seat(self, socket: Socket, started: float) -> None:
        first = update = await next_update(socket)
        while True:
            version = update["version"] + 1
            if update["you"]["turn"]:
                # Players make up for the time that a showdown stays on the table.
                on_time = started + version - first["version"]
                await asyncio.sleep(max(on_time - time.time(), QUICKEST_ACTION_SECONDS))
                self._due[version] = time.time()
                await socket.send(clients.check_or_call(update["you"]))
            elif not update["table"]["to_act"]:
                self._due[version] = update["now"] + _seconds_to_deadline(update["table"])
            if version in self._due:
                self.log.awaited[socket] = self._due[version]
            update = clients.update_in(frame := await socket.recv(decode=False))
            self.log.total_size += len(frame)
            self.log.awaited.pop(socket, None)
            self.log.times.append((self._due[version], time.time()))
            self.log.gaps += update["version"] - version
            self.version = update["version"]


def _seconds_to_deadline(table: Json) -> float:
    """As in `games.services.play.pacing`, for games that end in a showdown."""
    return PACE * (4 if table["game_over"] else 2 if table["showdown"] else 1)


@dataclass
class Club:
    tables: list[Table]
    log: Log
    _playing: list[asyncio.Task[None]] = field(default_factory=list)

    @classmethod
    async def open(
        cls, servers: Sequence[Server], size: int, *, browsers: int = 0, **settings: object
    ) -> Self:
        """A table's guests are spread over the servers. All but its `browsers` have tokens."""
        log = Log()

        async def open_table(number: int) -> Table:
            guests = [clients.new_guest(api, "Program") for _ in range(SEATS - browsers)]
            table_id = clients.new_table(api, guests[0], n_player=SEATS, pace=PACE, **settings)
            guests += [clients.new_browser(api, table_id) for _ in range(browsers)]
            in_turn = [*servers[number % len(servers) :], *servers[: number % len(servers)]]
            return Table(table_id, guests, await clients.seat(in_turn, table_id, guests), log)

        with clients.api_of(servers[0]) as api:
            return cls(await clients.a_few_at_a_time(map(open_table, range(size))), log)

    def play(self, spread_over: float, *, tables: int | None = None) -> None:
        """Until it closes. They start at random, so that they do not all deal at once."""
        seeded = random.Random(len(self._playing))
        for table in self.tables[len(self._playing) : tables]:
            self._playing.append(asyncio.create_task(table.play(seeded.uniform(0, spread_over))))

    def check(self) -> None:
        """Raises whatever has stopped a table."""
        for task in self._playing:
            if task.done():
                task.result()

    async def close(self) -> None:
        for task in self._playing:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task
        clients.drop(socket for table in self.tables for socket in table.sockets)

"""Kills servers and restarts their databases, and times how long play stands still."""

import asyncio
import time
from collections import Counter, defaultdict
from itertools import cycle, islice, pairwise

from tests.soak.rig import reserve, until

KILL, KILL_ALL, KILL_AT_START = "kill", "kill of every server", "kill during start-up"
# A table might move once on what was already under way, and only then get stuck.
MOVES_TO_RECOVER = 4
LONG_OUTAGE_EVERY = 7
LONGEST_CALM = 1


class Faults:
    def __init__(self, rig, crowd, random, *, long_outage, tell):
        self.rig, self.crowd, self.random = rig, crowd, random
        self.long_outage, self.tell = long_outage, tell
        self.counts, self.interrupted = Counter(), Counter()
        self.resumed, self.stood_still = defaultdict(list), defaultdict(list)
        self._start_seconds = 3
        self._outages = 0

    async def inflict(self, kills, restarts):
        """The first kills fall in the first start-up, which makes the database."""
        at_start = kills // 5
        at_first_start = min(2, at_start // 2)
        for _ in range(at_first_start):
            await self._kill_at_start(self.rig.servers[0])
        await self._start(self.rig.servers)

        in_play = kills - at_start
        of_all = in_play // 10 if self.rig.daemons else 0
        victims = [self.rig.servers] * of_all
        victims += [[self.random.choice(self.rig.servers)] for _ in range(in_play - of_all)]
        again = Counter(self.random.choices(range(in_play), k=at_start - at_first_start))
        plan = [(self._kill, servers, again[number]) for number, servers in enumerate(victims)]
        ways = [(daemon, way) for way in ("crash", "stop") for daemon in self.rig.daemons]
        plan += [(self._restart, *each) for each in islice(cycle(ways), restarts)]
        self.random.shuffle(plan)
        for number, (fault, *arguments) in enumerate(plan, start=1):
            await until(self._is_in_play, "a table to be in play")
            await self._choose_moment()
            await fault(*arguments)
            self.tell(f"Fault {number} of {len(plan)} is over")

    async def _choose_moment(self):
        """At random, or sooner if a table has business of a kind that no kill has interrupted."""
        latest = time.monotonic() + self.random.random() * LONGEST_CALM
        while time.monotonic() < latest:
            business = {each for table in self.crowd.running for each in table.unfinished_business}
            if business - self.interrupted.keys():
                return
            await asyncio.sleep(0.02)

    async def _kill(self, servers, again_at_start):
        tables = self.crowd.running
        for table in tables:
            self.interrupted.update(table.unfinished_business)
        for server in servers:
            server.require_alive()
            server.kill()
        since, kind = time.time(), KILL if len(servers) == 1 else KILL_ALL
        if has_survivors := len(servers) < len(self.rig.servers):
            await self._recover(kind, tables, since)  # with no help from a restart
            is_long = False
        else:
            is_long = await self._stay_down(0)
        for _ in range(again_at_start):
            await self._kill_at_start(servers[0])
        await self._start(servers)
        if not has_survivors:
            await self._recover(kind, tables, since, is_timed=not (is_long or again_at_start))

    async def _kill_at_start(self, server):
        server.start()
        await asyncio.sleep(self.random.uniform(0.2, 1.1) * self._start_seconds)
        server.require_alive()
        server.kill()
        self.counts[KILL_AT_START] += 1

    async def _start(self, servers):
        since = time.monotonic()
        for server in servers:
            server.start()
        await self.rig.ready()
        self._start_seconds = time.monotonic() - since

    async def _restart(self, daemon, way):
        tables = self.crowd.running
        await asyncio.to_thread(getattr(daemon, way))
        with reserve(daemon.port):
            await self._stay_down(self.random.uniform(0, 2))
            await asyncio.to_thread(daemon.start)
        await self._recover(f"{way} of {type(daemon).__name__}", tables, time.time())
        await self.rig.ready()

    async def _stay_down(self, seconds):
        """Now and then for longer than a turn, which only fresh clocks let a player survive."""
        self._outages += 1
        is_long = self.long_outage and self._outages % LONG_OUTAGE_EVERY == 2
        if is_long:
            self.counts["with an outage longer than a turn"] += 1
        await asyncio.sleep(self.long_outage if is_long else seconds)
        return is_long

    async def _recover(self, kind, tables, since, *, is_timed=True):
        def moves(table):
            return [seen for taken, seen in table.moves if taken > since][:MOVES_TO_RECOVER]

        async def have_all_moved():
            for server in self.rig.servers:
                server.require_alive()
            return all(
                table.status == "finished" or len(moves(table)) == MOVES_TO_RECOVER
                for table in tables
            )

        await until(have_all_moved, f"every table to go on after a {kind}")
        self.counts[kind] += 1
        if is_timed and (moved := [times for table in tables if (times := moves(table))]):
            waits = [later - at for times in moved for at, later in pairwise([since, *times])]
            self.resumed[kind].append(min(times[0] for times in moved) - since)
            self.stood_still[kind].append(max(waits))

    async def _is_in_play(self):
        return bool(self.crowd.running)

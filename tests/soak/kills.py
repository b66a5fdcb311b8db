"""Plays through faults, and then checks that nothing which anybody saw was lost."""

import asyncio
import subprocess
from dataclasses import dataclass
from random import Random
from statistics import median

import httpx

from tests.soak.agreement import disagreements
from tests.soak.crowd import Crowd
from tests.soak.faults import Faults
from tests.soak.rig import PATIENCE, until

# For CI. No turn can run out, however slow the machine is.
SHORT_RUN = {"seed": 1, "n_tables": 3, "n_games": 3, "turn_seconds": 600, "has_long_outages": False}


@dataclass
class Outcome:
    tables: list
    tournaments: list
    faults: Faults
    problems: list

    def report(self):
        clients = [client for table in self.tables for client in table.clients]
        histories = [table.transcripts[0].history for table in self.tables]
        games = [game for each in histories for game in each.games]
        counts = {
            "tables": len(self.tables),
            "games": len(games),
            "in cents": sum(game["chip"] < 1 for game in games),
            "bomb pots": sum("bomb_pot" in game for game in games),
            "run twice": sum("ran_twice" in game for game in games),
            "rebuys": sum(row["kind"] == "rebuy" for each in histories for row in each.ledger),
            "tournaments": len(self.tournaments),
            "stays at their tables": sum(len(each.stays) for each in self.tournaments),
            "chat lines": sum(len(each.chat) for each in histories),
            "connections": sum(client.connections for client in clients),
            "decisions on sockets": sum(len(client.transcript.acts) for client in clients),
            "updates checked": sum(len(client.transcript.packed) for client in clients),
        }
        yield ", ".join(f"{count:,} {name}" for name, count in counts.items())
        for business, count in sorted(self.faults.interrupted.items()):
            yield f"Kills interrupted {business}: {count}"
        yield f"{'':46}{'Until play goes on':>22}{'Longest standstill':>22}"
        yield f"{'Fault':40}{'Count':>6}" + f"{'median':>14}{'worst':>8}" * 2
        for kind, count in sorted(self.faults.counts.items()):
            timed = filter(None, (self.faults.resumed[kind], self.faults.stood_still[kind]))
            figures = "".join(f"{median(each):12.2f} s{max(each):6.2f} s" for each in timed)
            yield f"{kind:40}{count:6}{figures}"


async def soak(
    rig,
    *,
    seed,
    kills,
    restarts=0,
    n_tables,
    n_games,
    turn_seconds,
    has_long_outages=True,
    tell=lambda news: None,
):
    async with httpx.AsyncClient(trust_env=False, timeout=PATIENCE) as http:
        crowd = Crowd(rig.servers, http, seed=seed, n_games=n_games, turn_seconds=turn_seconds)
        long_outage = turn_seconds + 2 if has_long_outages else 0
        faults = Faults(rig, crowd, Random(seed), long_outage=long_outage, tell=tell)
        async with asyncio.TaskGroup() as group:
            hosts = [group.create_task(crowd.keep_a_table_going()) for _ in range(n_tables)]
            hosts.append(group.create_task(crowd.keep_a_tournament_going()))

            async def have_all_finished():
                return all(host.done() for host in hosts)

            await faults.inflict(kills, restarts)
            crowd.is_closing = True
            await until(have_all_finished, "the last tables to finish")
        tell("Reading the stored history")
        await rig.ready()
        await crowd.read_histories()

    problems = [
        f"Table {table.id}: {line}"
        for table in crowd.tables
        for line in disagreements(table.transcripts)
    ]
    for tournament in crowd.tournaments:
        problems += [f"Tournament {tournament.id}: {line}" for line in tournament.disagreements()]
    for server in rig.servers:
        server.require_alive()
        server.kill()
        problems += server.tracebacks()
    return Outcome(crowd.tables, crowd.tournaments, faults, problems + _audit(rig.servers[0]))


def _audit(server):
    process = server.launch("audit", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    printed, _ = process.communicate()
    return [f"audit failed: {printed}"] if process.returncode else []

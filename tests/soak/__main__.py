"""Kills real servers while clients play, and watches one's memory."""

import argparse
import asyncio
import shutil
import signal
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from tests.soak import kills, memory
from tests.soak.rig import SoakError, on_cluster, on_sqlite

PARTS = ("sqlite", "cluster", "memory")
MOST_PROBLEMS_SHOWN = 20
SIZES = {  # the default, the least, and the meaning
    "seed": (1, 0, "of the faults and of the clients' choices"),
    "kills": (100, 0, "on each set-up"),
    "restarts": (20, 0, "of PostgreSQL and Redis in all, crashed and clean"),
    "servers": (3, 2, "in the cluster"),
    "tables": (4, 1, "in play at once during the kills"),
    "table-games": (8, 1, "that each of those plays"),
    "turn-seconds": (15, 1, "for a player's turn; some outages last longer"),
    "games": (100_000, memory.TENTHS, "in the memory part"),
    "connections": (10_000, 0, "in the memory part; each table needs one at least"),
}

show = partial(print, flush=True)


def parse_flags():
    parser = argparse.ArgumentParser(prog="python -m tests.soak", description=__doc__)
    parser.add_argument("--part", choices=PARTS, action="append", help="by default, all three")
    for name, (default, _, meaning) in SIZES.items():
        meaning = f"{meaning} (default: {default:,})"
        parser.add_argument(f"--{name}", type=int, default=default, metavar="N", help=meaning)
    flags = parser.parse_args()
    for name, (_, least, _) in SIZES.items():
        if getattr(flags, name.replace("-", "_")) < least:
            parser.error(f"--{name} must be at least {least}")
    return flags


def soak_memory(flags, folder):
    with on_sqlite(folder, POKERSITE_RATE_LIMITS="on") as rig:
        sizes = {"games": flags.games, "connections": flags.connections}
        return asyncio.run(memory.soak(rig.servers[0], seed=flags.seed, show=show, **sizes))


def soak_with_kills(flags, folder, part):
    with on_cluster(folder, flags.servers) if part == "cluster" else on_sqlite(folder) as rig:
        run = kills.soak(
            rig,
            seed=flags.seed,
            kills=flags.kills,
            restarts=flags.restarts,
            n_tables=flags.tables,
            n_games=flags.table_games,
            turn_seconds=flags.turn_seconds,
            tell=partial(print, file=sys.stderr),
        )
        outcome = asyncio.run(run)
    show(*outcome.report(), sep="\n")
    return outcome.problems


def causes(group):
    for error in group.exceptions:
        yield from causes(error) if isinstance(error, ExceptionGroup) else [str(error)]


def passes(part, flags):
    show(f"== {part}, seed {flags.seed}")
    folder, began = Path(tempfile.mkdtemp(prefix=f"pokersite-soak-{part}-")), time.monotonic()
    print(f"Logs and data are in {folder} until it passes", file=sys.stderr)
    try:
        is_memory = part == "memory"
        problems = soak_memory(flags, folder) if is_memory else soak_with_kills(flags, folder, part)
    except* SoakError as group:
        problems = list(causes(group))
    if problems:
        show(*problems[:MOST_PROBLEMS_SHOWN], sep="\n")
        show(f"Failed. Problems: {len(problems):,}. See {folder}\n")
    else:
        shutil.rmtree(folder)
        show(f"Passed in {time.monotonic() - began:,.0f} s\n")
    return not problems


def main():
    flags = parse_flags()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no server is left behind
    try:
        results = [passes(part, flags) for part in flags.part or PARTS]
    except KeyboardInterrupt:
        sys.exit("Stopped.")
    sys.exit(not all(results))


if __name__ == "__main__":
    main()

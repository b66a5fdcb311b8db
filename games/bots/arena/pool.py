"""Shares blocks out among workers, and hands them back in order."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import ExitStack
from multiprocessing.connection import wait

from games.bots.arena.block import Block, Outcome
from games.bots.arena.match import Match
from games.bots.arena.worker import Worker

POLL_SECONDS = 0.05
BLOCKS_AHEAD_PER_WORKER = 16


def usable_cores() -> int:
    has_affinity = hasattr(os, "sched_getaffinity")
    return len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1


def play_blocks(
    match: Match, deals: range, *, workers: int, timeout: float, should_stop: Callable[[], bool]
) -> Generator[Block, None, None]:
    """Raises the first faults in the order of the deals, whichever worker meets one first."""
    to_come = (deals[start : start + match.block] for start in range(0, len(deals), match.block))
    under_way: deque[range] = deque()
    done: dict[range, Outcome] = {}
    with ExitStack() as stack:
        pool = []
        for _ in range(min(workers, -(-len(deals) // match.block))):
            pool.append(worker := Worker(match))
            stack.callback(worker.stop)

        while not should_stop():
            # Start no block after a fault, or too far ahead of a slow block.
            has_fault = any(isinstance(outcome, Exception) for outcome in done.values())
            for worker in pool:
                has_room = not has_fault and len(under_way) < BLOCKS_AHEAD_PER_WORKER * len(pool)
                if has_room and worker.deals is None and (block := next(to_come, None)):
                    under_way.append(block)
                    worker.play(block)
            if not under_way:
                return
            done |= _wait_for(pool, timeout)
            while under_way and under_way[0] in done:
                outcome = done.pop(under_way.popleft())
                if isinstance(outcome, Exception):
                    raise outcome
                yield outcome


def _wait_for(pool: list[Worker], timeout: float) -> dict[range, Outcome]:
    busy = {worker.deals: worker for worker in pool if worker.deals}
    began = time.monotonic()
    wait([worker.connection for worker in busy.values()], POLL_SECONDS)
    # A run that was suspended, by Ctrl-Z or a closed lid, must not pass for a hung bot.
    seconds = min(time.monotonic() - began, 2 * POLL_SECONDS)
    done = {}
    for deals, worker in busy.items():
        if outcome := worker.outcome(seconds, timeout):
            done[deals], worker.deals = outcome, None
    return done

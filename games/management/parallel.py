"""Shares a command's work among processes."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import islice
from typing import TypeVar

from games.bots.arena.pool import usable_cores
from games.live.workers import Workers

Item = TypeVar("Item")
Result = TypeVar("Result")

DONE_ALONE = 1000  # a smaller job is over before the processes have started
ITEMS_A_JOB, JOBS_AHEAD, SECONDS_A_JOB = 100, 12, 600
MOST_WORKERS = 3  # more would only wait for the process that takes their results


def parallel_map(function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
    """Like `map`, in order. Unlike a pool's `map`, it reads only a little ahead."""
    items, cores = iter(items), usable_cores()
    yield from map(function, islice(items, DONE_ALONE if cores > 1 else None))
    workers, running = Workers(min(cores, MOST_WORKERS)), deque[Future[list[Result]]]()
    while some := list(islice(items, ITEMS_A_JOB)):
        running.append(workers.submit(partial(list, map(function, some)), SECONDS_A_JOB))
        if len(running) > JOBS_AHEAD:
            yield from running.popleft().result()
    for job in running:
        yield from job.result()

"""What a whole `pokersite` command costs, start to finish."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

REPEATS = 3


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    cpu_seconds: float


def _run(arguments: list[str]) -> Cost:
    """In a new data folder that is already migrated."""
    with tempfile.TemporaryDirectory() as folder:
        cost_in(folder, "migrate")
        return cost_in(folder, *arguments)


def cost_in(folder: str, *arguments: str) -> Cost:
    command = [sys.executable, "-m", "pokersite", *arguments]
    environment = os.environ | {"POKERSITE_DATA_DIR": folder}
    start = time.perf_counter()
    process = subprocess.Popen(
        command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Cost(seconds, usage.ru_maxrss * bytes_per_unit / 2**20, usage.ru_utime + usage.ru_stime)


def median_cost(*arguments: str) -> Cost:
    costs = [_run(list(arguments)) for _ in range(REPEATS)]
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.megabytes for cost in costs),
        statistics.median(cost.cpu_seconds for cost in costs),
    )

"""Whether `play` takes ten times the time, and no more memory, for ten times the games."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

SHORT, LONG = 1_000, 10_000
REPEATS = 3
TARGET = 12


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def run_play(n_games: int, flags: list[str]) -> Cost:
    """The whole command, start to finish, in a data folder that is already migrated."""
    pokersite = [sys.executable, "-m", "pokersite"]
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"POKERSITE_DATA_DIR": folder}
        subprocess.run([*pokersite, "migrate", "-v0"], env=environment, check=True)
        command = [*pokersite, "play", "6", str(n_games), "--money", "100000", *flags]
        start = time.perf_counter()
        process = subprocess.Popen(
            command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Cost(seconds, usage.ru_maxrss * bytes_per_unit / 2**20)


def median_cost(n_games: int, flags: list[str]) -> Cost:
    costs = [run_play(n_games, flags) for _ in range(REPEATS)]
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.megabytes for cost in costs),
    )


def main() -> None:
    for flags in (["--no-save"], []):
        print(" ".join(["play 6 N --money 100000", *flags]) + f", median of {REPEATS}")
        short, long = median_cost(SHORT, flags), median_cost(LONG, flags)
        for n_games, cost in ((SHORT, short), (LONG, long)):
            print(f"  {n_games:6,} games  {cost.seconds:6.2f} s  {cost.megabytes:5.1f} MB at most")
        print(f"  {long.seconds / short.seconds:.1f} times the time (target {TARGET} or less)")


if __name__ == "__main__":
    main()

"""Two short commands, start to finish, beside `django-admin check` on an empty project."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

REPEATS = 15
FIRST_RUNS = 3
TARGET = 2

PLAY = ("pokersite", "play", "3", "2")
RANK = ("pokersite", "rank", "AhKd", "QsQd", "--board", "Qh Jh Ts")
CHECK = ("django-admin", "check", "--settings", "empty.settings", "--pythonpath", ".")

# Python would otherwise compile its modules at every start, as an installed program does not.
_UNSET = ("PYTHONDONTWRITEBYTECODE", "DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL")


def milliseconds(command: tuple[str, ...], folder: str, data: str = "data") -> float:
    program = Path(sys.executable).with_name(command[0])
    environment = {name: value for name, value in os.environ.items() if name not in _UNSET}
    environment["POKERSITE_DATA_DIR"] = str(Path(folder, data))
    start = time.perf_counter()
    done = subprocess.run([program, *command[1:]], cwd=folder, env=environment, capture_output=True)
    if done.returncode:
        raise SystemExit(f"{' '.join(command)} failed: {done.stderr.decode()}")
    return (time.perf_counter() - start) * 1e3


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        milliseconds(("django-admin", "startproject", "empty", "."), folder)
        # In turns, so that a busy moment falls on all. The first turn compiles, and is left out.
        runs = [
            [milliseconds(command, folder) for command in (CHECK, RANK, PLAY)]
            for _ in range(1 + REPEATS)
        ]
        first = statistics.median(milliseconds(PLAY, folder, f"new{n}") for n in range(FIRST_RUNS))
    check, rank, play = (statistics.median(times) for times in zip(*runs[1:], strict=True))

    print(f"Whole commands, start to finish, median of {REPEATS}")
    print(f"  django-admin check, empty project  {check:5,.0f} ms")
    for name, ours, note in [
        ("pokersite rank", rank, f"target {TARGET} or less"),
        ("pokersite play 3 2", play, f"target {TARGET} or less"),
        ("the same, creating the database", first, f"median of {FIRST_RUNS}"),
    ]:
        print(f"  {name:33}  {ours:5,.0f} ms  {ours / check:4.2f} times as long ({note})")


if __name__ == "__main__":
    main()

"""A class of thirty bots at 1,000 deals each, as one whole command that also saves the run."""

import shutil
import tempfile
from itertools import cycle
from pathlib import Path

from benchmarks.commands import cost_in, median_cost

BOTS, DEALS = 30, 1_000
TARGET_SECONDS = 60
EXAMPLES = sorted((Path(__file__).parents[1] / "examples" / "bots").glob("*.py"))


def main() -> None:
    print(f"{BOTS} bots at {DEALS:,} deals each (target {TARGET_SECONDS} s)")
    with tempfile.TemporaryDirectory() as temporary:
        starter = Path(temporary, "starter.py")
        cost_in(temporary, "new_bot", str(starter))
        classes = {
            "the examples and the starter, in turn": [*EXAMPLES, starter],
            "all the starter, which asks for its equity at every turn": [starter],
        }
        for label, files in classes.items():
            folder = tempfile.mkdtemp(dir=temporary)
            for number, file in zip(range(BOTS), cycle(files)):
                shutil.copy(file, Path(folder, f"student_{number}.py"))
            print(f"  {label}")
            for rules in ("classic", "holdem"):
                flags = ("--rules", rules, "--games", str(DEALS), "--seed", "1", "--save")
                cost = median_cost("arena", folder, *flags)
                print(f"    {rules:8} {cost.seconds:5.1f} s, and {cost.cpu_seconds:5.1f} s of CPU")


if __name__ == "__main__":
    main()

"""Saves what the last release's seeded commands print, and the examples in its docs.

python -m tests.cases.sites.released.make_commands
"""

import json
import re
import tempfile
from pathlib import Path

from tests.cases.sites.released.make import save
from tests.released.answers import FOLDER
from tests.support.released import check_out, output_of
from tests.support.site import Site

PAGES = [
    "README.md",
    *(f"docs/{name}.md" for name in ("engine", "bots", "arena", "odds", "commands")),
]
BOTS = "standard caller random shark rock maniac dreamer fox"
TABLES = [
    "6 10 --seed 1",
    "23 3 --seed 2",
    "3 30 --seed 3 --money 4 --threshold 9",
    "4 10 --seed 4 --fixed-bet 2",
    "6 20 --seed 1 --rules holdem",
    "2 20 --seed 2 --rules holdem --money 25",
    "10 15 --seed 3 --rules holdem --small-blind 5 --ante 2 --money 60",
    "5 60 --seed 4 --rules holdem --format sit_and_go --games-per-level 3 --money 40",
    "4 15 --seed 5 --rules holdem --ante 2 --big-blind-ante --money 21",
]
RUNS = [
    f"{BOTS} standard:7 --games 40 --seed 1",
    # The shark's Hold'em has changed since, on purpose.
    f"{BOTS.replace(' shark', '')} --games 6 --seed 2 --rules holdem",
    "shark fox rock --games 40 --seed 3 --fixed-bet 2 --money 7",
    "rock dreamer fox --games 20 --seed 4 --rules holdem --ante 1 --money 30",
]
COMMANDS = [
    f"{command}{form}"
    for command in [
        *(f"play {table} --no-save" for table in TABLES),
        *(f"arena {run} --workers 1" for run in RUNS),
    ]
    for form in ("", " --json")
]


def examples_in(page):
    blocks = re.findall(r"(?ms)^```(?:pycon|python|console)\n.*?^```\n", page.read_text("utf-8"))
    return "\n".join(blocks)


def main():
    with tempfile.TemporaryDirectory() as name:
        release = Path(name, "release")
        with Site(Path(name, "data"), check_out(release)) as site:
            printed = {command: output_of(site, *command.split()) for command in COMMANDS}
        save("commands.json", json.dumps(printed, indent=1).encode())
        (FOLDER / "examples").mkdir(exist_ok=True)
        for page in map(release.joinpath, PAGES):
            (FOLDER / "examples" / f"{page.stem}.txt").write_text(examples_in(page), "utf-8")


if __name__ == "__main__":
    main()

"""Whether pages stay as quick, and an export as small, with ten times the stored games.

Playing the games takes some minutes. Name a folder to keep them in for the next run.
"""

import json
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import httpx

from benchmarks.commands import cost_in
from benchmarks.servers import pokersite_in

SIZES = (10_000, 100_000)
WARM_UP, REPEATS = 3, 21
TARGET = 2


def stocked(parent: str, n_games: int) -> str:
    folder = str(Path(parent) / str(n_games))
    cost_in(folder, "shell", "-c", f"from benchmarks.stocked_site import main; main({n_games})")
    return folder


def milliseconds(site: httpx.Client, path: str) -> float:
    start = time.perf_counter()
    site.get(path).raise_for_status()
    return 1000 * (time.perf_counter() - start)


def time_pages(folders: list[str]) -> None:
    """The two servers take turns, so that both meet the same noise."""
    reports = [json.loads((Path(folder) / "pages.json").read_text()) for folder in folders]
    print(f"Pages with {SIZES[0]:,} and {SIZES[1]:,} games, median of {REPEATS}")
    with ExitStack() as stack:
        sites = []
        for folder, report in zip(folders, reports, strict=True):
            url = f"http://{stack.enter_context(pokersite_in(folder, POKERSITE_RATE_LIMITS='off'))}"
            client = httpx.Client(base_url=url, cookies=report["cookies"], trust_env=False)
            sites.append(stack.enter_context(client))
        for name in reports[0]["pages"]:
            pages = [report["pages"][name] for report in reports]
            turns = [
                [milliseconds(site, page["path"]) for site, page in zip(sites, pages, strict=True)]
                for _ in range(WARM_UP + REPEATS)
            ]
            few, many = map(statistics.median, zip(*turns[WARM_UP:], strict=True))
            queries = " and ".join(f"{page['queries']:2}" for page in pages)
            print(
                f"  {name:26} {queries} queries {few:6.1f} {many:6.1f} ms  {many / few:.2f} times"
            )
    print(f"  The target is the same queries, and at most {TARGET} times the time")


def time_exports(folders: list[str]) -> None:
    for format_name in ("json", "phh"):
        print(f"export_hands --format {format_name}")
        for folder, n_games in zip(folders, SIZES, strict=True):
            cost = cost_in(folder, "export_hands", "--format", format_name)
            print(f"  {n_games:7,} stored  {cost.seconds:6.1f} s  {cost.megabytes:5.1f} MB at most")


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folders = [stocked([*sys.argv[1:], temporary][0], n_games) for n_games in SIZES]
        time_pages(folders)
        time_exports(folders)


if __name__ == "__main__":
    main()

"""Shows on standard error how far a long run has come."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

LONG_RUN = 1000
MOST_GAMES_BETWEEN_LINES = 10_000


def with_progress(games: Iterable[T], total: int) -> Iterable[T]:
    if total < LONG_RUN:
        return games
    # A bar cannot share a terminal with the transcript, and would litter a log.
    if sys.stderr.isatty() and not sys.stdout.isatty():
        return _bar(games, total)
    return _lines(games, total)


def _bar(games: Iterable[T], total: int) -> Iterator[T]:
    from rich.console import Console  # slow to import, and few runs need it
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as progress:
        yield from progress.track(games, total, description="Playing")


def _lines(games: Iterable[T], total: int) -> Iterator[T]:
    every = min(total // 10, MOST_GAMES_BETWEEN_LINES)
    for played, game in enumerate(games, start=1):
        yield game
        if played % every == 0:
            print(f"Played {played:,} of {total:,} games ({played / total:.0%})", file=sys.stderr)

"""Shows on standard error how far a long run has come."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

T = TypeVar("T")
Meter = Callable[[int], None]
"""Call it with the number that are done so far."""

LONG_RUN = 1000
MOST_BETWEEN_LINES = 10_000


def with_progress(games: Iterable[T], total: int) -> Iterator[T]:
    if total < LONG_RUN:
        yield from games
        return
    # A bar cannot share a terminal with the transcript.
    with progress(total, "games", has_room=not sys.stdout.isatty()) as show:
        for played, game in enumerate(games, start=1):
            yield game
            show(played)


def progress(total: int, noun: str, *, has_room: bool = True) -> AbstractContextManager[Meter]:
    """A terminal gets a bar, and a log gets a line now and then."""
    return _bar(total) if has_room and sys.stderr.isatty() else _lines(total, noun)


@contextmanager
def _bar(total: int) -> Iterator[Meter]:
    from rich.console import Console  # slow to import, and few runs need it
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
        task = bar.add_task("Playing", total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def _lines(total: int, noun: str) -> Iterator[Meter]:
    every, last_shown = max(1, min(total // 10, MOST_BETWEEN_LINES)), 0

    def show(done: int) -> None:
        nonlocal last_shown
        if done // every > last_shown // every or done == total:
            last_shown = done
            print(f"Played {done:,} of {total:,} {noun} ({done / total:.0%})", file=sys.stderr)

    yield show

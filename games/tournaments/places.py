"""Finishing places, at a sit-and-go's one table or across many."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby, zip_longest
from typing import Any, TypeVar

_Player = TypeVar("_Player")


def ranked(players: Iterable[_Player], standing: Callable[[_Player], Any]) -> list[list[_Player]]:
    """Groups of tied players, with the highest standing first."""
    best_first = sorted(players, key=standing, reverse=True)
    return [list(tied) for _, tied in groupby(best_first, standing)]


def side_by_side(tables: Iterable[list[list[_Player]]]) -> list[list[_Player]]:
    """Merges the rankings of one round of hand for hand.

    Stacks are not compared between tables. The best placed of each table tie, then the next best.
    """
    rows = zip_longest(*tables, fillvalue=[])
    return [[player for tied in row for player in tied] for row in rows]


def with_places(
    ranking: Iterable[list[_Player]], best: int = 1
) -> Iterator[tuple[int, list[_Player]]]:
    """Tied players all get the best of the places that they fill."""
    for tied in ranking:
        yield best, tied
        best += len(tied)

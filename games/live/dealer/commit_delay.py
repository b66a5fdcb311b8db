"""Spaces out the batches of a busy server, so that several steps share the cost of each commit."""

from collections.abc import Iterable

SECONDS_FOR_EACH_TABLE, MAX_SECONDS = 0.0001, 0.02


class CommitDelay:
    """It counts tables and not steps, because one table's steps cannot share a batch."""

    def __init__(self, now: float) -> None:
        self.seconds = 0.0
        """The least time from the start of one batch to the start of the next."""
        self._tables: set[str] = set()
        self._counting_since = now

    def count(self, moved: Iterable[str], now: float) -> None:
        self._tables.update(moved)
        if (seconds := now - self._counting_since) >= 1:
            self.seconds = min(SECONDS_FOR_EACH_TABLE * len(self._tables) / seconds, MAX_SECONDS)
            self._tables, self._counting_since = set(), now

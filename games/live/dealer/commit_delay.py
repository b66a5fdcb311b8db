"""Spaces out the batches of a busy server, so that several steps share the cost of each commit."""

from collections.abc import Iterable

from games.services.tables.state import TableState

SECONDS_FOR_EACH_TABLE, MAX_SECONDS = 0.0001, 0.02


class CommitDelay:
    """It counts tables and not steps, because one table's steps cannot share a batch.

    Tables of built-in bots alone do not count, so that no guest waits for their sake.
    """

    def __init__(self, now: float) -> None:
        self.seconds = 0.0
        """The least time from the start of one batch to the start of the next."""
        self._tables: set[str] = set()
        self._counting_since = now

    def count(self, moved: Iterable[TableState], now: float) -> None:
        for state in moved:
            if not all(seat.is_built_in for seat in state.seats.values()):
                self._tables.add(state.row.id)
        if (seconds := now - self._counting_since) >= 1:
            self.seconds = min(SECONDS_FOR_EACH_TABLE * len(self._tables) / seconds, MAX_SECONDS)
            self._tables, self._counting_since = set(), now

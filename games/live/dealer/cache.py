"""The latest committed state of each table in use, shared by the dealer and by new sockets."""

from threading import Lock

from games.live.dealer.schedule import TableVersion
from games.services.tables.state import TableState

MAX_TABLES = 2000
# Spectators may still arrive at a table that has just ended. Older ones would only fill memory.
MAX_FINISHED_TABLES = 10


class TableCache:
    """Any thread may read a cached state, so a step must work on a copy."""

    def __init__(self) -> None:
        self._unfinished: dict[str, TableState] = {}
        self._finished: dict[str, TableState] = {}
        self._lock = Lock()

    def get(self, stored: TableVersion) -> TableState | None:
        """Returns the cached state only if it matches the database."""
        state = self._unfinished.get(stored.table_id) or self._finished.get(stored.table_id)
        return state if state and stored.matches(state.row) else None

    def put(self, state: TableState) -> None:
        with self._lock:
            # A slow read for a new socket must not replace a newer state from the dealer.
            if (old := self._pop(state.row.id)) and old.row.version > state.row.version:
                state = old
            states, limit = self._unfinished, MAX_TABLES
            if state.row.is_finished:
                states, limit = self._finished, MAX_FINISHED_TABLES
            states[state.row.id] = state
            if len(states) > limit:
                del states[next(iter(states))]

    def evict(self, table_id: str) -> None:
        with self._lock:
            self._pop(table_id)

    def clear(self) -> None:
        with self._lock:
            self._unfinished, self._finished = {}, {}

    def _pop(self, table_id: str) -> TableState | None:
        return self._unfinished.pop(table_id, None) or self._finished.pop(table_id, None)

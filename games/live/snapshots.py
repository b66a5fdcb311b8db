"""The latest snapshots of the tables in use. Whoever takes one checks it against the database."""

from threading import Lock

from games.services.state import TableState

MOST_TABLES = 1000


class Snapshots:
    def __init__(self) -> None:
        self._states: dict[str, TableState] = {}
        self._lock = Lock()

    def get(self, table_id: str) -> TableState | None:
        return self._states.get(table_id)

    def put(self, state: TableState) -> None:
        with self._lock:
            self._states.pop(state.row.pk, None)
            self._states[state.row.pk] = state
            if len(self._states) > MOST_TABLES:
                del self._states[next(iter(self._states))]

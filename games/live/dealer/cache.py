"""The latest snapshots of the tables in use. Whoever takes one checks it against the database."""

from threading import Lock

from games.services.tables.state import TableState

MOST_TABLES = 1000
# A crowd may still come to see how a table ended, but the rest would only fill the memory.
MOST_FINISHED_TABLES = 10


class Snapshots:
    def __init__(self) -> None:
        self._unfinished: dict[str, TableState] = {}
        self._finished: dict[str, TableState] = {}
        self._lock = Lock()

    def get(self, table_id: str) -> TableState | None:
        return self._unfinished.get(table_id) or self._finished.get(table_id)

    def put(self, state: TableState) -> None:
        states, most = self._unfinished, MOST_TABLES
        if state.row.is_finished:
            states, most = self._finished, MOST_FINISHED_TABLES
        with self._lock:
            self._unfinished.pop(state.row.pk, None)
            self._finished.pop(state.row.pk, None)
            states[state.row.pk] = state
            if len(states) > most:
                del states[next(iter(states))]

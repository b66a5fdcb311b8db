"""Serves each table's requests after its steps, and when a seat has been held long enough.

The end of a hold is stored with its request. After a restart, the first socket to reconnect
brings it back into `deadlines`.
"""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from games.engine import Event
from games.live.dealer.deadlines import Deadlines
from games.services.players.approvals import serve_requests
from games.services.players.requests import open_requests
from games.services.tables.state import TableState


class WaitingLists(Deadlines):
    def __init__(self, is_present: Callable[[str, int | None], bool]) -> None:
        super().__init__()
        self._is_present = is_present

    def serve(self, state: TableState, now: datetime) -> list[Event]:
        table_id = state.row.id
        if not state.row.requests:
            self.deadlines.pop(table_id, None)
            return []
        events = serve_requests(state, now, partial(self._is_present, table_id))
        if holds := [each.held_until for each in open_requests(state) if each.held_until]:
            self.deadlines[table_id] = datetime.fromtimestamp(min(holds), UTC)
        return events

"""Which tables a batch takes, so that no two servers take the same step.

Every batch asks, so the queries are written out. Tests hold them to the ORM's answers.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from games.models import Table
from games.services.fast_sql import execute, placeholders, read_time, row_lock
from games.services.servers import Heartbeats

# A step that is this late waits no longer, for the server that has its table or for a crowd.
TAKE_OVER_AFTER = timedelta(seconds=1)

_STAMPS = "SELECT id, version, due_at, game_number FROM games_table"

# Built-ins alone, at more than a step a second, get only the time that other tables leave.
_IS_RACING = """pace < speed AND NOT EXISTS (
    SELECT 1 FROM games_seat
    WHERE table_id = games_table.id AND strategy = '' AND status = 'playing' AND money > 0
)"""


class TableVersion(NamedTuple):
    """Enough of a stored table to tell whether a copy is up to date."""

    table_id: str
    version: int
    due_at: datetime | None
    game_number: int

    def fits(self, copy: Table) -> bool:
        stored = self.version, self.due_at, self.game_number
        return (copy.version, copy.due_at, copy.game_number) == stored


def version_of(table_id: str) -> TableVersion | None:
    return next(iter(_stamps("WHERE id = %s", [table_id])), None)


def lock(table_ids: Collection[str]) -> dict[str, TableVersion]:
    """All at once and in one order, so that two batches never wait for each other."""
    if not (ids := list(table_ids)):
        return {}
    stamps = _stamps(f"WHERE id IN ({placeholders(ids)}) ORDER BY id {row_lock()}", ids)
    return {stamp.table_id: stamp for stamp in stamps}


def claim_due(
    now: datetime, other_servers: Heartbeats, *, most: int, lagging: Collection[str] = ()
) -> list[TableVersion]:
    # A time-out waits until every server is known to have outlived it: its player may be on any.
    all_were_up_at = min([now, *other_servers.values()])
    return _stamps(
        f"""WHERE due_at <= %s
            AND (clock_started_at IS NULL OR due_at <= %s)
            AND (due_at <= %s OR {_is_ours_to_take(other_servers, lagging)})
        ORDER BY {_IS_RACING}, due_at LIMIT %s {row_lock("SKIP LOCKED")}""",
        [now, all_were_up_at, now - TAKE_OVER_AFTER, *other_servers, *lagging, most],
    )


def next_due(other_servers: Heartbeats, *, lagging: Collection[str] = ()) -> datetime | None:
    """Each heartbeat brings a batch too, which finds the tables that others are late with."""
    ours = f"WHERE due_at IS NOT NULL AND {_is_ours_to_take(other_servers, lagging)}"
    first = _stamps(f"{ours} ORDER BY due_at LIMIT 1", [*other_servers, *lagging])
    return first[0].due_at if first else None


def _stamps(clauses: str, values: Sequence[object]) -> list[TableVersion]:
    return [
        TableVersion(table_id, version, read_time(due_at), game_number)
        for table_id, version, due_at, game_number in execute(f"{_STAMPS} {clauses}", values)
    ]


def _is_ours_to_take(other_servers: Heartbeats, lagging: Collection[str]) -> str:
    """Only built-ins wait for a crowd: anybody can keep one busy, and so would stop a game."""
    is_ours = f"dealt_by NOT IN ({placeholders(other_servers)})" if other_servers else "TRUE"
    waits = f"id IN ({placeholders(lagging)}) AND {_IS_RACING}" if lagging else "FALSE"
    return f"({is_ours} AND NOT ({waits}))"

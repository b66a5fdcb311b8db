"""Locks and claims the tables of a batch, so that no two servers take the same step.

Every batch runs these queries, so they are raw SQL. Tests compare them with the ORM's results.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from games.models import Table
from games.services.fast_sql import execute, placeholders, read_time, row_lock
from games.services.servers import Heartbeats

# A step that is this late stops waiting for the table's usual server, or for its spectators.
TAKE_OVER_AFTER = timedelta(seconds=1)

_SELECT = "SELECT id, version, due_at, game_number FROM games_table"

# Only built-in bots play, at more than a step a second. Such a table has the lowest priority.
_IS_FAST_BOT_TABLE = """pace < speed AND NOT EXISTS (
    SELECT 1 FROM games_seat
    WHERE table_id = games_table.id AND strategy = '' AND status = 'playing' AND money > 0
)"""


class TableVersion(NamedTuple):
    """Enough of a stored table to tell whether a copy is up to date."""

    table_id: str
    version: int
    due_at: datetime | None
    game_number: int

    def matches(self, copy: Table) -> bool:
        stored = self.version, self.due_at, self.game_number
        return (copy.version, copy.due_at, copy.game_number) == stored


def version_of(table_id: str) -> TableVersion | None:
    return next(iter(_versions("WHERE id = %s", [table_id])), None)


def lock(table_ids: Collection[str]) -> dict[str, TableVersion]:
    """Locks in the order of the ids, so that two batches cannot deadlock."""
    if not (ids := list(table_ids)):
        return {}
    versions = _versions(f"WHERE id IN ({placeholders(ids)}) ORDER BY id {row_lock()}", ids)
    return {each.table_id: each for each in versions}


def claim_due(
    now: datetime, other_servers: Heartbeats, *, limit: int, lagging: Collection[str] = ()
) -> list[TableVersion]:
    # A player may be on any server, so a time-out needs a later heartbeat from every server.
    all_were_up_at = min([now, *other_servers.values()])
    return _versions(
        f"""WHERE due_at <= %s
            AND (clock_started_at IS NULL OR due_at <= %s)
            AND (due_at <= %s OR {_is_ours_to_take(other_servers, lagging)})
        ORDER BY {_IS_FAST_BOT_TABLE}, due_at LIMIT %s {row_lock("SKIP LOCKED")}""",
        [now, all_were_up_at, now - TAKE_OVER_AFTER, *other_servers, *lagging, limit],
    )


def next_due(other_servers: Heartbeats, *, lagging: Collection[str] = ()) -> datetime | None:
    """Ignores other servers' tables. The batch after each heartbeat claims any that are late."""
    ours = f"WHERE due_at IS NOT NULL AND {_is_ours_to_take(other_servers, lagging)}"
    first = _versions(f"{ours} ORDER BY due_at LIMIT 1", [*other_servers, *lagging])
    return first[0].due_at if first else None


def _versions(clauses: str, values: Sequence[object]) -> list[TableVersion]:
    return [
        TableVersion(table_id, version, read_time(due_at), game_number)
        for table_id, version, due_at, game_number in execute(f"{_SELECT} {clauses}", values)
    ]


def _is_ours_to_take(other_servers: Heartbeats, lagging: Collection[str]) -> str:
    """SQL for the tables that no other live server dealt last, and that wait for no spectators.

    Only fast tables of bots wait for their spectators, or a crowd could stall people's play.
    """
    is_ours = f"dealt_by NOT IN ({placeholders(other_servers)})" if other_servers else "TRUE"
    waits = f"id IN ({placeholders(lagging)}) AND {_IS_FAST_BOT_TABLE}" if lagging else "FALSE"
    return f"({is_ours} AND NOT ({waits}))"

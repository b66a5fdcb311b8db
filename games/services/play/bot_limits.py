"""Keeps tables that only bots play from filling the disk.

Their games are charged to the client that made the table, whose budget refills steadily. Such a
table pauses between games when the budget is spent or the disk is low. Other tables never do.
"""

import shutil
from collections.abc import Mapping
from datetime import datetime

from django.conf import settings

from games import limits
from games.models import Table, Tournament
from games.services.errors import RefusedError
from games.services.fast_sql import execute
from games.services.tables.state import TableState

PauseReason = Table.PauseReason

EXPLANATIONS: dict[str, str] = {
    PauseReason.BOT_BUDGET: "The maker's address has used up its daily budget for bots. Try later.",
    PauseReason.LOW_DISK: "The server is low on disk space, so tables of bots are paused.",
}

_DAY = limits.BOT_MOVES.minutes * 60
# A refill time further ahead than this is ignored, since it means that the clock was set back.
_FURTHEST = 2 * _DAY

_IS_SPENT = "SELECT 1 FROM games_botbudget WHERE client = %s AND refilled_at BETWEEN %s AND %s"
_CHARGE = """INSERT INTO games_botbudget AS old (client, refilled_at) VALUES (%s, %s)
    ON CONFLICT (client) DO UPDATE SET refilled_at = CASE
        WHEN old.refilled_at BETWEEN %s AND %s THEN old.refilled_at + %s
        ELSE excluded.refilled_at END"""


def reason_not_to_deal(state: TableState, now: datetime) -> Table.PauseReason | None:
    return limit_on_bots(state.row.maker, now) if _is_limited(state) else None


def is_disk_low() -> bool:
    disk = shutil.disk_usage(settings.DATA_DIR)
    return disk.free < min(limits.FREE_DISK_BYTES, disk.total * limits.FREE_DISK_SHARE)


def limit_on_bots(maker: str, now: datetime) -> Table.PauseReason | None:
    if is_disk_low():
        return PauseReason.LOW_DISK
    at = now.timestamp()
    if settings.RATE_LIMITS and execute(_IS_SPENT, [maker, at + _DAY, at + _FURTHEST]):
        return PauseReason.BOT_BUDGET
    return None


def require_bots_may_resume(state: TableState, now: datetime) -> None:
    """Refuses while the limit that paused the table still holds. Otherwise clears the reason."""
    if state.row.pause_reason in EXPLANATIONS and (reason := reason_not_to_deal(state, now)):
        raise RefusedError(reason.value, EXPLANATIONS[reason])
    state.row.pause_reason = ""


def pause_reason(table: Table | Tournament) -> dict[str, str] | None:
    """The `pause_reason` field of a table's view."""
    if table.pause_reason in EXPLANATIONS and table.status == Table.Status.PAUSED:
        return {"code": str(table.pause_reason), "message": EXPLANATIONS[table.pause_reason]}
    return None


def moves_to_charge(state: TableState) -> int:
    """The cost of the game that has just ended: one for each hand, round and action stored."""
    game = state.record
    if not (game and settings.RATE_LIMITS and _is_limited(state)):
        return 0
    return len(game.players) + sum(1 + len(round_.actions) for round_ in game.rounds)


def charge(moves_by_client: Mapping[str, int], now: datetime) -> None:
    """Call it last in a transaction. It locks in one order, so two servers cannot deadlock."""
    at = now.timestamp()
    for client, moves in sorted(moves_by_client.items()):
        seconds = _DAY * moves / limits.BOT_MOVES.most
        execute(_CHARGE, [client, at + seconds, at, at + _FURTHEST, seconds])


def _is_limited(state: TableState) -> bool:
    """Whether only bots are playing. The demo is exempt, since it deletes its old games."""
    return not (state.row.is_demo or state.has_people_playing)

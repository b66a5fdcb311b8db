"""Who may give which command in a tournament, and when. Each check refuses with a RefusedError."""

from games.models import Entry, Table
from games.services.errors import RefusedError
from games.services.tables.permissions import UNFINISHED
from games.services.tournaments.floor import Floor

UNDER_WAY = (Table.Status.RUNNING, Table.Status.PAUSED)


def require_status(floor: Floor, verb: str, *statuses: Table.Status) -> None:
    """With no statuses given, any tournament that has not finished will do."""
    if (status := floor.row.status) not in (statuses or UNFINISHED):
        raise RefusedError("wrong_status", f"You cannot {verb} a tournament that is {status}.")


def require_host(floor: Floor, by: int | None, verb: str, *statuses: Table.Status) -> None:
    if by != floor.row.host_id:
        raise RefusedError("not_host", f"Only the host can {verb} the tournament.")
    require_status(floor, verb, *statuses)


def entry_of(floor: Floor, player_id: int | None) -> Entry | None:
    return floor.row.entries.filter(player=player_id).first() if player_id else None


def require_still_in(floor: Floor, by: int | None) -> Entry:
    entry = entry_of(floor, by)
    if not (entry and entry.is_in):
        raise RefusedError("not_entered", "You are not playing in this tournament.")
    return entry


def require_entry(floor: Floor, entry_id: int) -> Entry:
    if not (entry := floor.row.entries.filter(pk=entry_id).first()):
        raise RefusedError("unknown_player", "This tournament has no such player.")
    return entry

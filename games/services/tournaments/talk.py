"""What the players say to each other on the tournament's page: chat, and yes or no to a deal."""

from games.models import Table
from games.services.errors import RefusedError
from games.services.players.chat import require_sayable
from games.services.tournaments.floor import Floor
from games.services.tournaments.hosting import HOST
from games.services.tournaments.permissions import (
    UNDER_WAY,
    entry_of,
    require_entry,
    require_host,
    require_status,
    require_still_in,
)


def say(floor: Floor, *, by: int | None, text: str) -> None:
    entry = entry_of(floor, by)
    if entry and entry.is_removed:
        raise RefusedError("removed", "The host has removed you from this tournament.")
    if not (entry and entry.buy_ins) and by != floor.row.host_id:
        raise RefusedError("not_entered", "Only the players and the host can chat.")
    if entry and entry.is_muted:
        raise RefusedError("muted", "The host has muted you.")
    text = require_sayable(text, floor.row.chat.filter(author=by), floor.now)
    floor.announce(entry.name if entry else HOST, text, author=by)


def mute(floor: Floor, *, by: int | None, player: int, on: bool = True) -> None:
    """It holds at their table too. `player` is the id of an entry."""
    require_host(floor, by, "mute a player in")
    entry = require_entry(floor, player)
    entry.is_muted = on
    entry.save()
    if entry.is_in and floor.row.started_at:
        _, seat = floor.seat_of(entry)
        seat.is_muted = on
        seat.save(update_fields=["is_muted"])
    floor.announce(entry.name, "was muted" if on else "can chat again")


def agree_to_deal(floor: Floor, *, by: int | None, on: bool = True) -> None:
    """The deal is made between hands, once all agree. Anybody's no takes back every yes."""
    entry = require_still_in(floor, by)
    require_status(floor, "make a deal in", *UNDER_WAY)
    if not on:
        if floor.row.entries.filter(agrees_to_deal=True).update(agrees_to_deal=False):
            floor.announce(entry.name, "wants to play on, so there is no deal")
        return
    if len(floor.row.table_sizes) > 1:
        raise RefusedError("not_allowed", "A deal can be made at the final table.")
    if not entry.agrees_to_deal:
        floor.announce(entry.name, "agrees to a deal")
    entry.agrees_to_deal = True
    entry.save()
    table, _ = floor.seat_of(entry)
    if table.row.director_wait:
        floor.set_wait(table, Table.DirectorWait.REPORTED)

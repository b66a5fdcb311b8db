"""How much of a table each kind of visitor may see. `engine.seen_by` applies it."""

from collections.abc import Iterable

from django.db.models import Q

from games.engine import Viewer
from games.models import Seat, Table
from games.services.errors import RefusedError
from games.services.state import TableState


def member_ids(state: TableState) -> set[int]:
    """The host and those with a seat. All others get one and the same view."""
    seated = {seat.player_id for seat in state.seats.values()}
    return seated if state.row.host_id is None else seated | {state.row.host_id}


def may_watch(state: TableState, player_id: int | None) -> bool:
    return state.row.allows_watchers or player_id in member_ids(state)


def require_may_watch(state: TableState, player_id: int | None) -> None:
    if not may_watch(state, player_id):
        raise RefusedError("no_watchers", "This table is for its players only.")


def viewer_of(table: Table, player_id: int | None, game: int, dealt_in: Iterable[Seat]) -> Viewer:
    """A visitor's own hand in a game is the one that was dealt to them. A host has no more."""
    own = (seat for seat in dealt_in if seat.player_id == player_id and game >= seat.first_game)
    return Viewer(next((seat.number for seat in own), None), table.open_cards)


def admin_of(table: Table) -> Viewer:
    """The server's owner often plays too, so sees no more than a watcher until the end."""
    return Viewer(open_cards=table.open_cards or table.is_finished)


# The games in which `admin_of` sees the winning hand. A filter must not tell of the others.
ADMIN_SEES_WINNING_HAND = (
    Q(had_showdown=True) | Q(table__open_cards=True) | Q(table__status=Table.Status.FINISHED)
)

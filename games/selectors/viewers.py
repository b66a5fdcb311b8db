"""How much of a table each kind of visitor may see. `engine.seen_by` applies it."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Q

from games.engine import Viewer
from games.models import Seat, Table
from games.models.seat import IS_TAKEN
from games.services.errors import RefusedError, UnknownTableError
from games.services.state import TableState


def member_ids(state: TableState) -> set[int]:
    """The host and those with a seat. All others get one and the same view."""
    seated = {seat.player_id for seat in state.seats.values()}
    return seated if state.row.host_id is None else seated | {state.row.host_id}


def may_watch(state: TableState, player_id: int | None) -> bool:
    return state.row.allows_watchers or player_id in member_ids(state)


def reviewable_by(player_id: int | None, *, through: str = "") -> Q:
    """The tables whose past a visitor may read. Once one is over, so may those who left it.

    `through` leads from the rows that are filtered to their table, such as "table__".
    """
    is_open = Q((f"{through}allows_watchers", True))
    if player_id is None:
        return is_open
    stays = Seat.objects.filter(
        table=OuterRef(f"{through}pk"), player_id=player_id, is_barred=False
    )
    return (
        is_open
        | Q((f"{through}host_id", player_id))
        | Q(Exists(stays.filter(IS_TAKEN)))
        | Q(Exists(stays.filter(has_played=True)), (f"{through}status", Table.Status.FINISHED))
    )


def table_to_review(table_id: str, player_id: int | None) -> Table:
    tables = Table.objects.filter(pk=table_id)
    if table := tables.filter(reviewable_by(player_id)).first():
        return table
    if tables.exists():
        raise RefusedError("no_watchers", "This table is for its players only.")
    raise UnknownTableError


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

"""How much of a table each kind of visitor may see. `engine.seen_by` applies it."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q

from games.engine import GameRecord, Viewer
from games.models import Game, Hand, Member, Seat, Table, Tournament
from games.models.players.seat import IS_TAKEN
from games.services.errors import (
    NotMemberError,
    PrivateImportError,
    RefusedError,
    UnknownTableError,
)
from games.services.play.lineup import is_solo
from games.services.tables.state import TableState


def outside_clubs_or_member(player_id: int | None, *, through: str = "") -> Q:
    """A filter for tables or tournaments: a club's exist only for its members."""
    own_clubs = Member.objects.active().filter(player=player_id).values("club")
    return Q((f"{through}club", None)) | Q((f"{through}club__in", own_clubs))


def may_enter(club_id: str, player_id: int | None) -> bool:
    """The same rule for one visitor."""
    return bool(members_among({(club_id, player_id)}))


def members_among(visitors: set[tuple[str, int | None]]) -> set[tuple[str, int | None]]:
    """Each visitor is the id of a club and of a player."""
    members = Member.objects.active().filter(club__in={club_id for club_id, _ in visitors})
    return visitors & set(members.values_list("club", "player"))


def closed_game(
    table_id: str | None = None, tournament_id: str | None = None
) -> Table | Tournament | None:
    """The table or the tournament, if its link alone lets nobody in."""
    if tournament_id:
        return Tournament.objects.filter(pk=tournament_id).exclude(club=None).only("club").first()
    row = Table.objects.filter(pk=table_id).only("club", "host", "origin", "open_cards").first()
    return row if row and is_closed(row) else None


def is_closed(table: Table) -> bool:
    return bool(table.club_id) or table.is_private_import


def require_entry(closed: Table | Tournament, player_id: int | None) -> None:
    """A club's game admits its members, and a private import its uploader.

    Every route and socket asks this before any other rule.
    """
    if closed.club_id:
        if not may_enter(closed.club_id, player_id):
            raise NotMemberError
    elif player_id is None or player_id != closed.host_id:
        raise PrivateImportError


def member_ids(state: TableState) -> set[int]:
    """The hosts, and the guests who have, had or asked for a seat. All others share a view."""
    hosts = filter(None, [state.row.host_id, state.row.absent_host_id])
    askers = (each["player_id"] for each in state.row.requests)
    return {*hosts, *askers, *(seat.player_id for seat in state.everybody if not seat.is_built_in)}


def may_watch(state: TableState, player_id: int | None) -> bool:
    """Hosts and seated players may always watch. Former players may once the table is over."""
    table = state.row
    if table.allows_watchers or player_id is None:
        return table.allows_watchers
    if player_id in (table.host_id, table.absent_host_id) or state.seat_of(player_id):
        return True
    has_played = any(seat.player_id == player_id and seat.has_played for seat in state.departed)
    return table.is_finished and has_played and not state.has_removed(player_id)


def reviewable_by(player_id: int | None, *, through: str = "", to_settle: bool = False) -> Q:
    """A filter for the tables whose history a visitor may read, by the same rule as `may_watch`.

    `through` is the lookup from the filtered rows to their table, such as "table__". `to_settle` is
    for the standings: a player who has left can always see what they won or owe.
    """
    is_private_import = Q(
        (f"{through}origin", Table.Origin.IMPORTED),
        (f"{through}open_cards", False),
        (f"{through}club", None),
    )
    is_open = Q((f"{through}allows_watchers", True)) & ~is_private_import
    may_know = outside_clubs_or_member(player_id, through=through)
    if player_id is None:
        return may_know & is_open
    seats = Seat.objects.filter(table=OuterRef(f"{through}pk"), player_id=player_id)
    is_over = Q() if to_settle else Q((f"{through}status", Table.Status.FINISHED))
    belongs = Q(Exists(seats.filter(IS_TAKEN))) | Q(Exists(seats.filter(has_played=True)), is_over)
    return may_know & (
        is_open
        | Q((f"{through}host_id", player_id))
        | Q((f"{through}absent_host_id", player_id))
        | Q(belongs, ~Exists(seats.filter(is_barred=True)))
    )


def table_to_review(table_id: str, player_id: int | None, *, to_settle: bool = False) -> Table:
    tables = Table.objects.filter(pk=table_id)
    if table := tables.filter(reviewable_by(player_id, to_settle=to_settle)).first():
        return table
    if tables.exists():
        raise RefusedError("no_watchers", "This table is for its players only.")
    raise UnknownTableError


def may_review(table: Table, player_id: int | None) -> bool:
    return Table.objects.filter(reviewable_by(player_id), pk=table.pk).exists()


def viewer_of(
    table: Table, player_id: int | None, game: GameRecord, dealt_in: Collection[Seat]
) -> Viewer:
    """A visitor sees the hand that was dealt to them. The host sees no more than anybody else.

    A person who played alone against built-in bots also sees the bots' hands after the game.
    Whoever imported a hand privately sees all the cards that their file has.
    """
    open_cards = game.rules.open_cards
    if player_id is None:
        return Viewer(None, open_cards)
    for seat in dealt_in:
        if player_id in seat.seen_by and game.number >= seat.first_game:
            is_open = game.is_over and is_solo(game, dealt_in)
            return Viewer(seat.number, open_cards, _built_ins(dealt_in if is_open else ()))
    in_own_files = (seat.number for seat in dealt_in if seat.imported_by_id == player_id)
    return Viewer(None, open_cards, frozenset(in_own_files))


def admin_of(game: Game, dealt_in: Collection[Seat]) -> Viewer:
    """The server's owner often plays too, so the admin never sees a guest's hidden cards."""
    return Viewer(None, game.open_cards, _built_ins(dealt_in if game.table.is_finished else ()))


def _built_ins(seats: Collection[Seat]) -> frozenset[int]:
    return frozenset(seat.number for seat in seats if seat.is_built_in)


_winners = Hand.objects.filter(game=OuterRef("pk"), has_won=True)
# The games in which `admin_of` sees the winning hand. A filter must not reveal the others.
ADMIN_SEES_WINNING_HAND = (
    Q(had_showdown=True)
    | Q(open_cards=True)
    | Q(Exists(_winners.filter(has_shown=True)))
    | Q(Exists(_winners.exclude(seat__strategy="")), table__status=Table.Status.FINISHED)
)

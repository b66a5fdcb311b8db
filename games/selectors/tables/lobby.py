"""The tables that the lobby lists. A link-only table is listed only to its host and players."""

from dataclasses import dataclass

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.models import Player, Seat, Table
from games.plurals import counted
from games.selectors.players.visibility import outside_clubs_or_member
from games.selectors.tables.standings import places
from games.services.tables.permissions import UNFINISHED
from games.services.tables.results import winnings

_tables = Table.objects.filter(tournament=None).prefetch_related("seats")
_public = _tables.filter(is_public=True).exclude(origin=Table.Origin.IMPORTED)


@dataclass(frozen=True)
class Listing:
    table: Table
    players: int
    leaders: list[Seat]
    """The players in first place. Empty if everybody is tied, or if spectators are not allowed."""

    @property
    def game(self) -> str:
        return game_and_stakes(self.table)

    @property
    def progress(self) -> str:
        """Such as "4 players · Hand 12 of 20"."""
        table = self.table
        if table.is_imported:
            return counted(table.game_number, "hand")
        deal = table.deal_noun
        if table.is_finished:
            return f"{counted(self.players, 'player')} · {counted(table.game_number, deal)}"
        if not table.game_number:
            return f"{self.players} of {table.n_player} seats taken"
        of_all = f" of {table.n_games:,}" if table.n_games else ""
        return f"{counted(self.players, 'player')} · {deal.title()} {table.game_number:,}{of_all}"

    @property
    def lead(self) -> str:
        """The leaders' profit in a cash game, and otherwise their stack or their prize."""
        seat, text = self.leaders[0], self.table.chip.text
        if self.table.format != Table.Format.CASH:
            return text(winnings(self.table, self.table.seats.all())[seat])
        return ("+" if seat.net > 0 else "\N{MINUS SIGN}" if seat.net else "") + text(abs(seat.net))


def game_and_stakes(table: Table) -> str:
    """Such as "$0.25/$0.50 Pot-Limit Omaha cash game"."""
    game = table.game_name
    if len(names := dict.fromkeys(table.rotation)) > 1:
        game += f": {', '.join(table.variant_named(name).label for name in names)}"
    if table.format != Table.Format.CASH or table.is_imported:
        return game
    blinds = (table.chip.text(each or 0) for each in (table.small_blind, table.big_blind))
    return f"{'/'.join(blinds)} {game}"


def running_tables() -> QuerySet[Table]:
    return _public.filter(status__in=UNFINISHED).order_by("-created_at")


def finished_tables() -> QuerySet[Table]:
    return _public.filter(status=Table.Status.FINISHED).order_by("-finished_at")


def tables_of(guest: Player) -> QuerySet[Table]:
    """The tables that the guest hosts or has sat at, with the unfinished ones first.

    Among those, tables with bots come last, or practice would hide a table of friends.
    """
    sat_at = guest.seats.filter(is_barred=False).values("table")
    own = _tables.filter(Q(host=guest) | Q(absent_host=guest) | Q(pk__in=sat_at))
    own = own.filter(outside_clubs_or_member(guest.pk))
    has_bots = Exists(Seat.objects.filter(table=OuterRef("pk")).exclude(strategy=""))
    own = own.annotate(is_practice=has_bots)
    return own.order_by(F("finished_at").desc(nulls_first=True), "is_practice", "-created_at")


def demo_table() -> Table | None:
    return Table.objects.filter(origin=Table.Origin.DEMO, finished_at=None).first()


def listing(table: Table) -> Listing:
    if table.is_imported:
        return Listing(table, 0, [])
    place_of = places(table, table.seats.all())
    leaders = [seat for seat, place in place_of.items() if place == 1]
    shows_leaders = table.allows_watchers and len(leaders) < len(place_of)
    players = sum(seat.is_present or table.is_finished for seat in place_of)
    return Listing(table, players, leaders if shows_leaders else [])

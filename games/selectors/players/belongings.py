"""What a player would lose with their browser."""

from dataclasses import dataclass

from django.db.models import Q

from games.models import Member, Player, Seat, Table, Tournament
from games.selectors.tables.lobby import tables_of
from games.services.players.devices import devices_of
from games.services.players.guests import chosen_name

TABLES_NAMED = 3


@dataclass(frozen=True)
class Belongings:
    name: str
    open_tables: list[Table]
    """The first few at which they sit or host, and that have not finished."""
    clubs: list[Member]
    n_tables: int
    n_tournaments: int
    n_imports: int
    has_way_back: bool
    """Whether they have a recovery link, or a second device."""

    def __bool__(self) -> bool:
        return any([self.name, self.clubs, self.n_tables, self.n_tournaments, self.n_imports])


def belongings_of(guest: Player) -> Belongings:
    tables = tables_of(guest)
    tournaments = Tournament.objects.filter(Q(host=guest) | Q(entries__player=guest))
    return Belongings(
        name=chosen_name(guest),
        open_tables=list(tables.filter(finished_at=None)[:TABLES_NAMED]),
        clubs=list(Member.objects.active().filter(player=guest).select_related("club")),
        n_tables=tables.count(),
        n_tournaments=tournaments.distinct().count(),
        n_imports=Seat.objects.filter(imported_by=guest).values("table").distinct().count(),
        has_way_back=bool(guest.recovery_hash) or devices_of(guest).count() > 1,
    )


def needs_recovery_link(guest: Player) -> bool:
    """From the end of their first session, or from joining a club, until they make one."""
    if guest.recovery_hash:
        return False
    is_over = Q(has_played=True) | Q(table__finished_at__isnull=False, table__game_number__gt=0)
    memberships = Member.objects.active().filter(player=guest)
    return guest.seats.filter(is_over).exists() or memberships.exists()

"""Takes whoever has left a club, or was removed from it, out of its games."""

from contextlib import suppress
from functools import partial

from django.db.models import Q

from games.live.dealer.orders import command, give
from games.live.sockets.club_sockets import club_sockets
from games.models import Entry, Member, Seat, Table
from games.models.players.seat import IS_TAKEN
from games.services.errors import RefusedError
from games.services.players import requests, seating
from games.services.tournaments import entries


def see_out(club_id: str) -> None:
    """Closes their sockets, and does what they can no longer do: they leave and withdraw.

    Call it after the commit. Whoever holds cards leaves when the hand is over, as usual.
    """
    club_sockets.check_from_page()
    members = Member.objects.filter(club=club_id).exclude(status=Member.Status.ACTIVE)
    if not (gone := set(members.values_list("player", flat=True))):
        return
    tables = Table.objects.filter(club=club_id, finished_at=None, tournament=None)
    seats = Seat.objects.filter(IS_TAKEN, table__in=tables, player__in=gone)
    entered = Entry.objects.filter(
        Q(place=None) | Q(request=Entry.Request.ASKED),
        tournament__club=club_id,
        tournament__finished_at=None,
        player__in=gone,
    )
    orders = [
        *(
            partial(command, table_id, partial(requests.withdraw, by=each["player_id"]))
            for table_id, asked in tables.values_list("pk", "requests")
            for each in asked
            if each["player_id"] in gone
        ),
        *(
            partial(command, seat.table_id, partial(seating.leave, by=seat.player_id))
            for seat in seats.exclude(status=Seat.Status.LEAVING)
        ),
        *(
            partial(give, entry.tournament_id, partial(entries.withdraw, by=entry.player_id))
            for entry in entered
        ),
    ]
    for order in orders:
        with suppress(RefusedError):  # the game has moved on meanwhile
            order()

"""Play again. Everybody who played at a table is sent to the same next table, its successor.

A table of built-in bots has no successor, since anybody may open a copy of it.
"""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction

from games.models import Player, Seat, Table
from games.services.errors import RefusedError
from games.services.tables.permissions import require_no_tournament
from games.services.tables.quick_start import open_table
from games.services.tables.settings import Draft, draft_like
from games.services.tables.state import load_table


def is_for_people(table: Table, seats: Collection[Seat]) -> bool:
    has_guest = any(not seat.is_built_in for seat in seats)
    has_empty_seat = sum(seat.is_present for seat in seats) < table.n_player
    is_open = has_guest or has_empty_seat or table.tournament_id is not None
    return table.origin == Table.Origin.SITE and is_open


def may_play_again(table: Table, seats: Collection[Seat], player_id: int | None) -> bool:
    try:
        if is_for_people(table, seats):
            latest_table(table, seats, player_id)
        else:
            draft_like(table, seats)
    except RefusedError:
        return False
    return True


def latest_table(table: Table, seats: Collection[Seat], player_id: int | None) -> Table:
    """Follows the successors to the group's newest table. Refuses a player outside the group."""
    require_no_tournament(table, "play again at")
    own = [seat for seat in seats if seat.player_id == player_id]
    is_host = player_id is not None and player_id in (table.host_id, table.absent_host_id)
    if not (is_host or any(seat.is_in_standings or seat.is_barred for seat in own)):
        raise RefusedError("not_seated", "Play again is for those who played at this table.")
    while table.successor:
        table = table.successor
        own = list(table.seats.filter(player=player_id)) or own  # a later table can readmit them
    if any(seat.is_barred for seat in own):
        raise RefusedError("removed", "The host has removed you, and can let you back in.")
    return table


@transaction.atomic
def open_successor(*, table_id: str, player: Player, takes_seat: bool, now: datetime) -> Table:
    """The player who opens the successor is its host until the usual host arrives."""
    last = load_table(table_id)
    if last.row.successor:  # a friend was quicker
        return last.row.successor
    removed = {seat.player_id: seat for seat in last.everybody if seat.is_barred}
    guests = [
        seat for seat in last.everybody if not (seat.is_built_in or seat.player_id in removed)
    ]
    draft = _with_seats_for(guests, player.pk if takes_seat else None, last.row)
    table = open_table(draft=draft, host=player, now=now, seat_host=takes_seat)
    usual_host = last.row.absent_host_id or last.row.host_id
    if usual_host != player.pk and usual_host not in removed:
        table.absent_host_id = usual_host
        table.save(update_fields=["absent_host"])
    Seat.objects.bulk_create(_barred_from(table, seat, now) for seat in removed.values())
    last.row.successor = table
    last.save()
    return table


def _with_seats_for(guests: list[Seat], newcomer: int | None, last: Table) -> Draft:
    """Bots get the seats that are left. The table grows if more people played than fit."""
    bots = [seat for seat in last.seats.all() if seat.is_built_in and seat.is_present]
    also = set() if newcomer is None else {newcomer}
    played = {seat.player_id for seat in guests if seat.is_in_standings} | also
    sat = {seat.player_id for seat in guests} | also | _earlier_players(last)
    most = min(each.max_players() for each in last.variants)
    n_player = min(max(last.n_player, len(played)), most)
    n_bots = min(len(bots), max(n_player - len(sat), 0))
    return draft_like(last, bots[len(bots) - n_bots :], n_player=n_player)


def _earlier_players(table: Table) -> set[int]:
    """The guests who played at the group's earlier tables. They may still turn up."""
    players: set[int] = set()
    removed = set(table.seats.filter(is_barred=True).values_list("player", flat=True))
    while earlier := Table.objects.filter(successor=table).first():
        guests = (table := earlier).seats.filter(strategy="")
        players |= {seat.player_id for seat in guests if seat.is_in_standings}
    return players - removed


def _barred_from(table: Table, seat: Seat, now: datetime) -> Seat:
    """A placeholder seat that keeps a removed player out until the host readmits them."""
    return Seat(
        table=table,
        number=1,
        player_id=seat.player_id,
        name=seat.name,
        status=Seat.Status.LEFT,
        left_at=now,
        brought=0,
        money=0,
        is_barred=True,
    )

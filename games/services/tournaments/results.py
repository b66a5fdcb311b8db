"""Knockouts, deals and the end: everything that gives a player a place and a prize."""

from collections.abc import Sequence

from django.contrib.humanize.templatetags.humanize import ordinal

from games.engine import CENT
from games.models import Entry, Seat, Table, Tournament
from games.services.players.seating import end_session
from games.services.tables.policies import TOURNAMENT
from games.services.tables.state import TableState
from games.services.tournaments.floor import Floor
from games.services.tournaments.moves import close_table, forget_departed_bots
from games.tournaments.places import ranked, side_by_side
from games.tournaments.prizes import awards, deal, prizes


def prize_ladder(row: Tournament) -> Sequence[int]:
    return prizes(row.prize_pool, row.payouts)


def knock_out(floor: Floor, tables: Sequence[TableState]) -> None:
    """Unseats the players who are bust or leaving. Those at different tables go out together."""
    out = side_by_side([_unseat_losers(floor, table) for table in tables])
    _award(floor, out, best=floor.row.players_left + 1)
    for seat in (seat for tied in out for seat in tied if seat.money):
        floor.row.chips_in_play -= seat.money
        Entry.objects.filter(seats=seat).update(left_with=seat.money)


def is_deal_agreed(floor: Floor) -> bool:
    """At the last table, between hands. Built-in bots agree to whatever the guests all want."""
    if len(floor.row.table_sizes) > 1 or not floor.is_quiet:
        return False
    (table,) = floor.all_tables()
    guests = [seat for seat in table.seats.values() if not seat.is_built_in]
    return (
        bool(guests) and not Entry.objects.filter(seats__in=guests, agrees_to_deal=False).exists()
    )


def finish(floor: Floor, ending: Tournament.Ending) -> None:
    """Places the remaining players by their stacks. No hand may be running."""
    row, tables = floor.row, floor.all_tables()
    seats = [seat for table in tables for seat in table.seats.values()]
    agreed = None
    if ending == Tournament.Ending.DEAL:
        shares = deal([seat.money for seat in seats], prize_ladder(row))
        agreed = dict(zip(seats, shares, strict=True))
        floor.announce("The players", "agreed on a deal")
    _award(floor, ranked(seats, TOURNAMENT.standing), best=1, agreed=agreed)
    for table in tables:
        close_table(floor, table, Table.Ending.TOURNAMENT_OVER)
    row.status, row.ending, row.finished_at = Table.Status.FINISHED, ending, floor.now
    row.break_seconds, row.is_on_break, row.failure, row.pause_reason = 0, False, "", ""


def _unseat_losers(floor: Floor, table: TableState) -> list[list[Seat]]:
    seats = table.seats.values()
    losers = [seat for seat in seats if not seat.money or seat.status == Seat.Status.LEAVING]
    for seat in losers:
        how = "left the tournament" if seat.money else "is knocked out"
        floor.record(table, *end_session(table, seat, floor.now, how))
    forget_departed_bots(table)
    return ranked(losers, TOURNAMENT.standing)


def _award(
    floor: Floor, ranking: list[list[Seat]], *, best: int, agreed: dict[Seat, int] | None = None
) -> None:
    best_first = list(awards(ranking, prize_ladder(floor.row), best))
    for seat, place, share in reversed(best_first):  # so that the chat counts down to the winner
        prize = agreed[seat] if agreed else share
        Entry.objects.filter(seats=seat).update(place=place, prize=prize)
        if place <= floor.row.seats or (prize and not seat.is_built_in):
            won = f", and wins {CENT.text(prize)}" if prize else ""
            floor.announce(seat.name, f"finishes {ordinal(place)}{won}")

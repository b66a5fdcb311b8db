"""The tournament director, who decides what happens between hands.

A table plays a hand alone, and then reports. The director gives out the places, moves players,
and either deals the table's next hand or holds it: for a break, for hand for hand, or for the
final table. Each step is one transaction.
"""

from collections.abc import Callable
from dataclasses import replace

from games.engine import Stakes
from games.models import Entry, Seat, Table, Tournament
from games.services.play.bot_limits import reason_not_to_deal
from games.services.play.dealing import deal
from games.services.play.pacing import save_keeping_deadline, save_with_new_deadline
from games.services.play.steps import save_step
from games.services.tables.state import TableState
from games.services.tournaments import clock, hosting
from games.services.tournaments.floor import Floor
from games.services.tournaments.moves import is_final_table_due, rearrange
from games.services.tournaments.results import finish, is_deal_agreed, knock_out
from games.services.tournaments.summaries import Summaries, clock_json, has_played_level

Step = Callable[[Floor], None]
Status, Wait = Table.Status, Table.DirectorWait


def take_step(floor: Floor, command: Step | None = None) -> None:
    """Runs a command, if there is one, and then does whatever is due."""
    row = floor.row
    is_due = row.due_at is not None and row.due_at <= floor.now
    was_entry_open = row.is_entry_open
    clock.tick(row, floor.now)
    if command:
        command(floor)
    elif is_due and row.status != Status.RUNNING:
        hosting.start_or_give_up(floor)
    if row.status in (Status.RUNNING, Status.PAUSED):
        _between_hands(floor)
    if was_entry_open and not row.is_entry_open:  # as at a table, these requests lapse
        row.entries.filter(request=Entry.Request.ASKED).update(request="")
    _save(floor, to_deal=_release_tables(floor))


def _between_hands(floor: Floor) -> None:
    row = floor.row
    reports = [table_id for table_id, wait in floor.waits.items() if wait == Wait.REPORTED]
    for table in map(floor.table, reports):
        floor.set_wait(table, Wait.HELD)
        if has_played_level(row, table):
            clock.end_level(row)
    if not reports and (row.is_on_break or row.status == Status.PAUSED):
        return

    # Tables that have stopped for a break are left alone, unless they hold back knockouts.
    is_break_coming = (
        row.break_seconds and not floor.is_quiet and not row.posted_clock["hand_for_hand"]
    )
    for table_id in reports if is_break_coming else list(floor.waits):
        if not row.is_hand_for_hand:  # which any of these knockouts may bring about
            knock_out(floor, [floor.table(table_id)])
    if is_break_coming or (row.is_hand_for_hand and not floor.is_quiet):
        return
    if row.is_hand_for_hand:
        knock_out(floor, floor.waiting_tables())

    if row.players_left < 2 and floor.is_quiet:
        finish(floor, Tournament.Ending.WON)
    elif is_deal_agreed(floor):
        finish(floor, Tournament.Ending.DEAL)
    else:
        rearrange(floor)


def _release_tables(floor: Floor) -> list[TableState]:
    """Returns the waiting tables that now get their next hand."""
    row = floor.row
    if row.status != Status.RUNNING:
        return []
    if row.break_seconds:
        row.is_on_break = row.is_on_break or floor.is_quiet
        return []
    if is_final_table_due(floor) or (row.is_hand_for_hand and not floor.is_quiet):
        return []
    waiting = [table for table in floor.waiting_tables() if table.row.status == Status.RUNNING]
    ready = [table for table in waiting if len(table.seats) > 1]
    # One table cannot stop alone, so the limits on tables of bots stop the whole tournament.
    if reason := next(filter(None, (reason_not_to_deal(each, floor.now) for each in ready)), None):
        hosting.pause_all(floor, reason)
        return []
    for table in ready:
        floor.set_wait(table, "")
    return ready


def _save(floor: Floor, to_deal: list[TableState]) -> None:
    row, now = floor.row, floor.now
    if (shown := clock_json(row)) != row.posted_clock:
        row.posted_clock = shown
        floor.all_tables()
    summaries, dealing = Summaries(floor), {table.row.pk for table in to_deal}
    for table_id, table in floor.loaded.items():
        summaries.post(table)
        table.row.set_stakes(_stakes_at(table, row))
        if table_id in dealing:
            floor.events[table_id] += save_step(table, now, *deal(table, now, None))
        elif table.row.status == Status.RUNNING:
            save_keeping_deadline(table, now)
        else:
            save_with_new_deadline(table, now)
    row.due_at = clock.next_due(row)
    floor.save()


def _stakes_at(table: TableState, row: Tournament) -> Stakes:
    """Absent players could trade the last level's blinds for ever, so among them they double."""
    stakes = row.level.stakes
    is_deserted = all(seat.status == Seat.Status.SITTING_OUT for seat in table.seats.values())
    if not (row.is_last_level and is_deserted and table.record):
        return stakes
    doubled = min(2 * table.record.rules.stakes.big_blind, row.chips_in_play)
    big_blind = max(doubled, stakes.big_blind)
    return replace(stakes, small_blind=max(1, big_blind // 2), big_blind=big_blind)

"""What a table shows of its tournament. It is stored with the table, so a view needs no query.

A table gets a new summary between its hands, and all tables get one when the clock changes.
"""

from games.engine import CENT
from games.formats.record import Json, stakes_json
from games.models import Entry, Seat, Tournament
from games.models.players.seat import IS_TAKEN
from games.services.tables.state import TableState
from games.services.tournaments import clock
from games.services.tournaments.entries import why_no_entry
from games.services.tournaments.floor import Floor
from games.services.tournaments.moves import is_final_table_due
from games.services.tournaments.results import prize_ladder


def clock_json(row: Tournament) -> Json:
    """It stays the same while the clock runs, since it has the times at which things end."""

    def after(seconds: float | None) -> float:
        return round(row.ticked_at.timestamp() + (seconds or 0), 2)

    is_running = clock.is_level_running(row)
    break_ends_at = after(row.break_seconds) if clock.is_break_running(row) else None
    a_break = {"seconds": None if break_ends_at else row.break_seconds, "ends_at": break_ends_at}
    return {
        "level": row.level_number,
        "stakes": stakes_json(row.level.stakes),
        "next_stakes": None
        if row.is_last_level
        else stakes_json(row.levels[row.level_number].stakes),
        "level_ends_at": after(row.seconds_left) if is_running else None,
        "level_seconds_left": None if is_running else row.seconds_left,
        "level_hands": None if row.is_last_level else row.level.hands,
        "next_break": _next_break(row),
        "break": a_break if row.break_seconds else None,
        "hand_for_hand": row.is_hand_for_hand,
    }


def field_json(row: Tournament) -> Json:
    """The next prize is the lowest that is yet to be won."""
    left, ladder = row.players_left, prize_ladder(row)
    place = min(left, len(ladder))
    return {
        "players_left": left,
        "average_stack": round(row.chips_in_play / left) if left else 0,
        "paid_places": len(ladder),
        "next_prize": {"place": place, "prize": CENT.dollars(ladder[place - 1])} if left else None,
    }


def has_played_level(row: Tournament, table: TableState) -> bool:
    """A level that counts hands ends when any table has played them."""
    played = table.row.game_number - _level_began_after(row, table)
    return not row.is_last_level and played == row.level.hands


class Summaries:
    """Make it once the step has seated and placed everybody."""

    def __init__(self, floor: Floor) -> None:
        self._floor, row = floor, floor.row
        self._shared = {"id": row.pk, "name": row.name} | row.posted_clock | field_json(row)

    def post(self, table: TableState) -> None:
        row = self._floor.row
        own = {"table_number": table.row.number, "waits_for": self._waits_for(table)}
        table.row.tournament_summary = {
            "tournament": self._shared | own,
            "level_began_after": _level_began_after(row, table),
            "entries": self._entries_of_guests(table),
        }

    def _waits_for(self, table: TableState) -> str | None:
        floor = self._floor
        reasons = {
            "break": floor.row.break_seconds,
            "final_table": is_final_table_due(floor),
            "players": len(table.seats) < 2,
            "hand_for_hand": floor.row.is_hand_for_hand,
        }
        is_waiting = table.row.director_wait
        return next((reason for reason in reasons if is_waiting and reasons[reason]), None)

    def _entries_of_guests(self, table: TableState) -> Json:
        """Those who have left this table too, so that their pages can follow them."""
        guests = [seat for seat in table.everybody if not seat.is_built_in]
        if not (ids := {seat.entry_id for seat in guests if seat.entry_id}):
            return {}
        table_of = dict(Seat.objects.filter(IS_TAKEN, entry__in=ids).values_list("entry", "table"))
        entries = Entry.objects.filter(pk__in=ids)
        return {str(each.pk): self._entry_json(each, table_of.get(each.pk)) for each in entries}

    def _entry_json(self, entry: Entry, table_id: str | None) -> Json:
        moved = Entry.Move(entry.last_move) if entry.is_in and entry.last_move else None
        return {
            "table": table_id if entry.is_in else None,
            "moved": moved and moved.value,
            "why": moved and f"You were moved {moved.label}.",
            "place": entry.place,
            "prize": None if entry.prize is None else CENT.dollars(entry.prize),
            "can_enter": not why_no_entry(self._floor.row, entry),
        }


def _level_began_after(row: Tournament, table: TableState) -> int:
    """The number of the last hand that this table dealt before the present level."""
    posted = table.row.tournament_summary
    is_same_level = posted and posted["tournament"]["level"] == row.level_number
    return int(posted["level_began_after"]) if is_same_level else table.row.game_number


def _next_break(row: Tournament) -> Json | None:
    for number in range(row.level_number, len(row.levels)):
        if seconds := row.levels[number - 1].break_seconds:
            return {"after_level": number, "seconds": seconds}
    return None

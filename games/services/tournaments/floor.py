"""A tournament and its tables, for the length of one step."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from random import Random

from games.engine import Event
from games.models import Entry, Seat, Table, Tournament, TournamentLine
from games.models.players.seat import IS_TAKEN
from games.services import fast_sql
from games.services.errors import UnknownTournamentError
from games.services.tables.state import TableState

_CHANGED_BY_STEPS = (
    *("status", "ending", "failure", "pause_reason", "version", "starts_at", "due_at"),
    *("n_players", "n_entries", "n_tables", "chips_in_play", "table_sizes", "chat_lines"),
    *("level_number", "seconds_left", "break_seconds", "is_on_break", "ticked_at", "posted_clock"),
    *("started_at", "finished_at"),
)
_IN_PLAY = "FROM games_table WHERE tournament_id = %s AND finished_at IS NULL"
_WAITING = (
    "SELECT id, director_wait FROM games_table WHERE tournament_id = %s AND director_wait > ''"
)


class TableBusyError(Exception):
    """Another server is taking a step at a table that the director needs."""


@dataclass
class Floor:
    """It locks and loads only the tables that a step asks for, however large the field is."""

    row: Tournament
    now: datetime
    load_table: Callable[[str], TableState]
    """Returns a state that the step may change."""
    random: Random
    loaded: dict[str, TableState] = field(default_factory=dict)
    events: dict[str, list[Event]] = field(default_factory=lambda: defaultdict(list))
    waits: dict[str, str] = field(default_factory=dict)
    """The `director_wait` of each table that is between hands."""

    def table(self, table_id: str) -> TableState:
        if table_id not in self.loaded:
            _lock_if_free(table_id)
            self.loaded[table_id] = self.load_table(table_id)
        return self.loaded[table_id]

    def all_tables(self) -> list[TableState]:
        return [self.table(table_id) for table_id in self.row.table_sizes]

    def waiting_tables(self) -> list[TableState]:
        return [self.table(table_id) for table_id in self.waits]

    @property
    def is_quiet(self) -> bool:
        """Whether every table has finished its hand."""
        return len(self.waits) == len(self.row.table_sizes)

    def set_wait(self, table: TableState, wait: str) -> None:
        table.row.director_wait = self.waits[table.row.pk] = wait
        if not wait:
            del self.waits[table.row.pk]

    def record(self, table: TableState, *events: Event) -> None:
        """Keeps what happened at a table for its next update, and counts its players again."""
        self.events[table.row.pk] += events
        if table.row.is_finished:
            self.row.table_sizes.pop(table.row.pk, None)
        else:
            self.row.table_sizes[table.row.pk] = len(table.seats)

    def seat_of(self, entry: Entry) -> tuple[TableState, Seat]:
        table_id, number = entry.seats.values_list("table", "number").get(IS_TAKEN)
        table = self.table(table_id)
        return table, table.seats[number]

    def announce(self, name: str, text: str, *, author: int | None = None) -> None:
        """Adds to the tournament's chat. With no author, `text` goes on from the name."""
        self.row.chat_lines += 1
        TournamentLine.objects.create(
            tournament=self.row,
            number=self.row.chat_lines,
            author_id=author,
            name=name,
            text=text,
            created_at=self.now,
        )

    def save(self) -> None:
        self.row.version += 1
        fast_sql.update(self.row, _CHANGED_BY_STEPS)


def lock_floor(
    tournament_id: str,
    now: datetime,
    load: Callable[[str], TableState],
    random: Random,
    *,
    locks_every_table: bool,
) -> Floor:
    """Call it first in a transaction. It locks the tournament, which no table's step waits for.

    Servers cannot deadlock, since a step waits for tables only here, and in the order that a
    table's own steps use. Otherwise `Floor.table` takes each lock only if it is free.
    """
    lock = fast_sql.row_lock()
    if not (found := fast_sql.select(Tournament, f"WHERE id = %s {lock}", tournament_id)):
        raise UnknownTournamentError
    if lock and (locks_every_table or found[0].status != Table.Status.RUNNING):
        locking = f"SELECT count(*) FROM (SELECT id {_IN_PLAY} ORDER BY id {lock}) AS locked"
        fast_sql.execute(locking, [tournament_id])
    waits = dict(fast_sql.execute(_WAITING, [tournament_id]))
    return Floor(found[0], now, load, random, waits=waits)


def _lock_if_free(table_id: str) -> None:
    lock = fast_sql.row_lock("SKIP LOCKED")
    if lock and not fast_sql.execute(f"SELECT 1 FROM games_table WHERE id = %s {lock}", [table_id]):
        raise TableBusyError

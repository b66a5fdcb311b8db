"""A live table in memory. This is a cache: all of it can be loaded again from the database."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from operator import attrgetter
from typing import Any, Self

from django.db import connection

from games import engine, limits
from games.house_rules import is_loaded
from games.models import Game, Player, Round, Seat, Table
from games.services import fast_sql
from games.services.errors import StaleTableError, UnknownTableError
from games.services.history.stored_game import StoredGame

_CHANGED_BY_MOST_STEPS = ("version", "turn", "clock_started_at", "due_at", "dealt_by", "active_at")
_BLANKS = dict.fromkeys(_CHANGED_BY_MOST_STEPS)
# These are written only when they change: any write updates indexes and checks constraints.
_CHANGED_BY_SOME_STEPS = (
    *("status", "ending", "failure", "speed", "game_number", "is_last_game"),
    *("successor_id", "finished_at", "is_locked", "allows_watchers", "chat_lines"),
    *("host_id", "absent_host_id", "pause_reason"),
    *("orbit", "orbit_games_left", "is_bomb_pot_called", "run_twice_asked"),
    *("pending_settings", "pending_corrections", "requests"),
    *("director_wait", "tournament_summary"),
    *("small_blind", "big_blind", "ante", "is_big_blind_ante"),
)
_seldom_changed = attrgetter(*_CHANGED_BY_SOME_STEPS)

BotDecision = engine.Action | Exception
"""The action that a bot chose, or the error that it raised."""


@dataclass(eq=False)
class RunningGame:
    game: engine.Game
    row: Game
    round_row: Round
    early_decisions: dict[int, BotDecision] = field(default_factory=dict)
    """What slow bots have decided while the table's pace held them back, by turn number."""


@dataclass
class TableState:
    row: Table
    seats: dict[int, Seat]
    """The taken seats, by number."""
    departed: list[Seat]
    """The seats of players who have left and not come back."""
    record: engine.GameRecord | None = None
    """The latest game, running or over."""
    legal: engine.Legal = field(default_factory=dict)
    running: RunningGame | None = None
    """None between games, and while a game waits for its house rules."""
    bot_decisions: Mapping[int, BotDecision] | None = None
    """Slow bots' decisions, by turn number. With None, every bot decides within the step."""
    kept_by_views: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """Where an update leaves its pieces for the next. Copies share it, until the next deal."""
    _as_last_saved: tuple[object, ...] = field(default=(), compare=False, repr=False)

    @property
    def everybody(self) -> list[Seat]:
        return [*self.seats.values(), *self.departed]

    @property
    def is_mid_game(self) -> bool:
        return self.record is not None and not self.record.is_over

    @property
    def has_people_playing(self) -> bool:
        return any(
            not seat.is_bot and seat.status == Seat.Status.PLAYING and seat.money
            for seat in self.seats.values()
        )

    @property
    def to_act(self) -> Seat | None:
        return self.seats[self.record.to_act] if self.record and self.record.to_act else None

    @property
    def is_round_too_long(self) -> bool:
        """Each update repeats the round, so bots that raise without end would slow every table."""
        actions = self.record.rounds[-1].actions if self.record else ()
        return len(actions) >= limits.ACTIONS_A_ROUND

    @property
    def for_log(self) -> dict[str, object]:
        return {"table": self.row.pk, "game": self.row.game_number}

    def is_host(self, player_id: int | None) -> bool:
        return player_id is not None and player_id == self.row.host_id

    def seat_of(self, player_id: int | None) -> Seat | None:
        for seat in self.seats.values():
            if seat.player_id == player_id:
                return seat
        return None

    def last_seat_of(self, player_id: int | None) -> Seat | None:
        """The session that this player would continue. Seat links can leave them with several."""
        # A seat that never had money only carries a removal over from the previous table.
        own = [seat for seat in self.departed if seat.player_id == player_id]
        seats = [seat for seat in own if seat.brought or seat.has_played]
        return max(seats, key=attrgetter("left_at"), default=None)

    def has_removed(self, player_id: int | None) -> bool:
        return any(seat.is_barred and seat.player_id == player_id for seat in self.everybody)

    def dealt_in(self) -> list[Seat]:
        """The seats with a hand in the latest game. Excludes a seat's new occupant."""
        if self.record is None:
            return []
        game, numbers = self.record.number, self.record.players_by_seat
        seats = self.seats.values()
        return [seat for seat in seats if game >= seat.first_game and seat.number in numbers]

    def is_in_play(self, seat: Seat) -> bool:
        return self.is_mid_game and seat in self.dealt_in()

    def stack_of(self, seat: Seat) -> int:
        """The chips that a player has now, without their bets in the running hand."""
        if self.record and self.is_in_play(seat):
            return self.record.players_by_seat[seat.number].money
        return seat.money

    def lasting_values(self) -> list[dict[str, object]]:
        """What its rows hold, but for the turn and its clock. A move changes none of this."""
        return [vars(self.row) | _BLANKS, *map(vars, self.everybody)]

    def follow(self, game: engine.Game) -> engine.GameRecord:
        """Updates `record` and `legal` after the game has changed."""
        self.record, self.legal = game.record(), game.legal_actions()
        if "raise" in self.legal and self.is_round_too_long:
            all_in = self.legal["raise"]["max"]
            self.legal = {**self.legal, "raise": {"min": all_in, "max": all_in}}
        return self.record

    def copy(self) -> Self:
        """A copy for a step to change. It shares `running`, which no view may read."""
        same = object.__new__(type(self))
        same.__dict__ = vars(self) | {
            "row": fast_sql.copy_of(self.row),
            "seats": {number: fast_sql.copy_of(seat) for number, seat in self.seats.items()},
            "departed": list(map(fast_sql.copy_of, self.departed)),
        }
        return same

    def save(self) -> None:
        """Writes the table's row as its next version, unless somebody else already has."""
        row, names = self.row, list(_CHANGED_BY_MOST_STEPS)
        if (seldom_changed := _seldom_changed(row)) != self._as_last_saved:
            names += _CHANGED_BY_SOME_STEPS
        row.version += 1
        if not fast_sql.update(row, names, id=row.pk, version=row.version - 1):
            raise StaleTableError(row.pk)
        self._as_last_saved = seldom_changed

    def save_due_time(self, due_at: datetime | None) -> None:
        """Saves the deadline alone. No view shows it, so the version stays the same."""
        self.row.due_at = due_at
        fast_sql.update(self.row, ["due_at", "dealt_by"])


def load_table(table_id: str) -> TableState:
    """Call it within a transaction, so that its queries agree. In `atomic`, it locks the row."""
    lock = fast_sql.row_lock() if connection.in_atomic_block else ""
    if not (found := fast_sql.select(Table, f"WHERE id = %s {lock}", table_id)):
        raise UnknownTableError
    row = found[0]
    seats = _seats_at(row)
    state = TableState(
        row,
        seats={seat.number: seat for seat in seats if seat.is_present},
        departed=[seat for seat in seats if not seat.is_present],
    )
    if row.game_number:
        (latest,) = fast_sql.select(
            Game, "WHERE table_id = %s AND number = %s", table_id, row.game_number
        )
        latest.table = row
        stored = StoredGame.read(latest)
        if latest.finished_at:
            state.record = stored.record()
        elif not is_loaded(latest.variant):
            state.record = stored.record_so_far()
        else:
            state.running = RunningGame(stored.rebuild(), latest, stored.rounds[-1])
            state.follow(state.running.game)
    return state


def _seats_at(table: Table) -> list[Seat]:
    here = "table_id = %s AND status NOT IN ('returned', 'imported')"
    if table.tournament_id:  # many bots may pass through, and each step copies every seat
        here += " AND (status <> 'left' OR strategy = '')"
    seats = fast_sql.select(Seat, f"WHERE {here} ORDER BY number, id", table.pk)
    theirs = f"WHERE id IN (SELECT player_id FROM games_seat WHERE {here})"
    players = {player.pk: player for player in fast_sql.select(Player, theirs, table.pk)}
    for seat in seats:
        seat.table, seat.player = table, players[seat.player_id]
    return seats

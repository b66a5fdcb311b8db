"""What the host and the admin can do to a whole tournament."""

from games.models import Table, Tournament
from games.services import fast_sql
from games.services.errors import RefusedError
from games.services.play.bot_limits import EXPLANATIONS, limit_on_bots
from games.services.play.dealing import drop_running_game
from games.services.play.steps import set_paused, set_running
from games.services.tournaments import clock
from games.services.tournaments.floor import Floor
from games.services.tournaments.moves import seat_the_field
from games.services.tournaments.permissions import UNDER_WAY, require_host, require_status
from games.services.tournaments.results import finish, knock_out
from games.services.validation import require_between

Status = Table.Status
Ending = Tournament.Ending

MAX_SECONDS_AT_ONCE = 2 * 60 * 60
HOST, ADMIN = "The host", "The admin"


def start(floor: Floor, *, by: int | None) -> None:
    require_host(floor, by, "start", Status.WAITING)
    if floor.row.n_players < 2:
        raise RefusedError("too_few_players", "A tournament needs two players to start.")
    _start(floor)


def pause(floor: Floor, *, by: int | None) -> None:
    require_host(floor, by, "pause")
    _pause(floor, HOST)


def resume(floor: Floor, *, by: int | None) -> None:
    require_host(floor, by, "resume")
    _resume(floor, HOST)


def end(floor: Floor, *, by: int | None) -> None:
    require_host(floor, by, "end")
    floor.announce(HOST, "ended the tournament")
    _call_off(floor, Ending.ENDED_BY_HOST)


def add_time(floor: Floor, *, by: int | None, seconds: float = 60) -> None:
    """Adds to the break, if one is due or on, and otherwise to the level."""
    require_host(floor, by, "add time to", *UNDER_WAY)
    require_between("seconds", seconds, 1, MAX_SECONDS_AT_ONCE)
    row = floor.row
    if row.break_seconds:
        row.break_seconds += seconds
    elif row.seconds_left is not None:
        row.seconds_left += seconds
    else:
        raise RefusedError("not_allowed", "This level has no time to add to.")
    floor.announce(HOST, f"added {_in_words(seconds)} to the clock")


def skip_level(floor: Floor, *, by: int | None, level: int | None = None) -> None:
    """With the `level` to be skipped, a second tap skips no other."""
    require_host(floor, by, "skip a level of", *UNDER_WAY)
    if level not in (None, floor.row.level_number):
        raise RefusedError("stale_level", f"It is level {floor.row.level_number} now.")
    if floor.row.is_last_level:
        raise RefusedError("not_allowed", "This is the last level.")
    clock.begin_level(floor.row, floor.row.level_number + 1)
    floor.announce(HOST, f"skipped to level {floor.row.level_number}")


def call_break(floor: Floor, *, by: int | None, seconds: float = 300) -> None:
    """0 seconds ends a break."""
    require_host(floor, by, "call a break in", *UNDER_WAY)
    require_between("seconds", seconds, 0, MAX_SECONDS_AT_ONCE)
    if not (seconds or floor.row.break_seconds):
        raise RefusedError("not_allowed", "There is no break to end.")
    clock.set_break(floor.row, seconds)
    said = f"called a break of {_in_words(seconds)}" if seconds else "ended the break"
    floor.announce(HOST, said)


def admin_pause(floor: Floor) -> None:
    _pause(floor, ADMIN)


def admin_resume(floor: Floor) -> None:
    _resume(floor, ADMIN)


def admin_close(floor: Floor) -> None:
    require_status(floor, "close")
    floor.announce(ADMIN, "closed the tournament")
    _call_off(floor, Ending.CLOSED_BY_ADMIN)


def start_or_give_up(floor: Floor) -> None:
    """For a tournament whose start time has come, or in which nothing has happened for a week."""
    row = floor.row
    if row.started_at or not row.starts_at:
        _call_off(floor, Ending.ABANDONED)
    elif row.n_players < 2:
        row.starts_at = None
        floor.announce("The tournament", "has too few players, and waits for the host to start it")
    else:
        _start(floor)


def pause_all(floor: Floor, reason: str = "") -> None:
    floor.row.status, floor.row.pause_reason = Status.PAUSED, reason
    for table in floor.all_tables():
        if table.row.status == Status.RUNNING:
            table.row.pause_reason = reason
            floor.record(table, set_paused(table, floor.now))


def pause_after_error(*, tournament_id: str, error: Exception) -> None:
    """Stops the clock and the deals, so that the dealer can go on with everything else."""
    fast_sql.execute(
        """UPDATE games_tournament SET failure = %s, due_at = NULL, version = version + 1,
            status = CASE status WHEN 'running' THEN 'paused' ELSE status END WHERE id = %s""",
        [type(error).__name__, tournament_id],
    )


def _start(floor: Floor) -> None:
    row = floor.row
    row.status, row.started_at, row.failure = Status.RUNNING, floor.now, ""
    seat_the_field(floor, list(row.entries.filter(buy_ins__gt=0).order_by("pk")))
    floor.announce("The tournament", f"has started, with {row.n_players:,} players")


def _pause(floor: Floor, name: str) -> None:
    require_status(floor, "pause", Status.RUNNING)
    pause_all(floor)
    floor.announce(name, "paused the tournament")


def _resume(floor: Floor, name: str) -> None:
    """It also starts a table again that an error has paused."""
    row = floor.row
    paused = [table for table in floor.all_tables() if table.row.status == Status.PAUSED]
    if not paused:
        require_status(floor, "resume", Status.PAUSED)
    if row.pause_reason and (reason := limit_on_bots(row.maker, floor.now)):
        raise RefusedError(reason.value, EXPLANATIONS[reason])
    row.status, row.failure, row.pause_reason = Status.RUNNING, "", ""
    for table in paused:
        floor.record(table, *set_running(table, floor.now))
    floor.announce(name, "resumed the tournament")


def _call_off(floor: Floor, ending: Ending) -> None:
    """Ends it at once. The bets of unfinished hands go back, and the stacks decide the places."""
    for table in floor.row.tables.filter(finished_at=None):
        if drop_running_game(table):  # before it is loaded, in case that hand is what fails
            fast_sql.update(table, ["game_number"])
    knock_out(floor, floor.all_tables())
    finish(floor, ending)


def _in_words(seconds: float) -> str:
    count, unit = (seconds, "second") if seconds % 60 else (seconds / 60, "minute")
    return f"{count:g} {unit}{'s' * (count != 1)}"

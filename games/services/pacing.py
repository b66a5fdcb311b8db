"""When a table's next automatic step is due."""

from datetime import datetime, timedelta

from games.models import Table
from games.services.state import TableState

STEPS_TO_READ_SHOWDOWN = 4
STEPS_TO_READ_RESULT = 2
SHORTEST_SHOWDOWN_SECONDS = 2.5


def schedule_next_step(state: TableState, now: datetime) -> None:
    is_running = state.row.status == Table.Status.RUNNING
    state.row.due_at = now + timedelta(seconds=_seconds_to_wait(state)) if is_running else None


def _seconds_to_wait(state: TableState) -> float:
    table, game = state.row, state.record
    if game is None or not game.is_over:
        return table.pace / table.speed
    if not game.had_showdown:
        return STEPS_TO_READ_RESULT * table.pace / table.speed
    # The speed button hurries the bets along, but leaves a showdown readable.
    unhurried = STEPS_TO_READ_SHOWDOWN * table.pace
    return max(unhurried / table.speed, min(unhurried, SHORTEST_SHOWDOWN_SECONDS))

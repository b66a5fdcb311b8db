"""The built-in bots at a live table: which there are, what they are called, and their turns."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import partial
from itertools import count

from games.bots import BUILT_INS, BotError, View, bot_for
from games.engine import Action, Game
from games.models import Seat, Table
from games.services.errors import InvalidError, RefusedError
from games.services.tables.state import RunningGame, TableState

STANDARD = "standard"

# By seat. No two begin alike, since a small phone shows only the start of a name.
_NAMES = ("Axle", "Bolt", "Cog", "Diode", "Gizmo", "Nano", "Pixel", "Rivet", "Servo", "Watt")


class DecisionNeededError(RefusedError):
    """A slow bot is to act. The caller runs `think` in another process, and tries again."""

    def __init__(self, state: TableState, think: Callable[[], Action]) -> None:
        super().__init__("unavailable", "A bot is thinking.")
        self.table_id, self.turn, self.think = state.row.pk, state.row.turn, think
        self.keeps_people_waiting = state.has_people_playing


EarlyTurn = tuple[DecisionNeededError, RunningGame]
"""With the game that is to keep the decision until it is due."""


def require_built_in(strategy: str, table: Table) -> None:
    """A strategy is never read as a file's name, so the server runs no code but its own."""
    try:
        bot_for(table.variant(), name=strategy)
    except BotError as error:
        raise InvalidError(str(error)) from None


def playable_as(strategy: str) -> str:
    """A seat from the terminal may have had a script or a user's class, which the site lacks."""
    return strategy if _kind_of(strategy) in BUILT_INS else STANDARD


def names_for(table: Table, strategy: str, seat: int) -> Iterator[str]:
    """What to call a bot: the first of these that is free.

    The classic game and the terminal number their players, as their transcripts do.
    """
    is_standard = _kind_of(strategy) == STANDARD
    if is_standard and table.has_blinds and table.origin == Table.Origin.SITE:
        yield from (f"{name} Bot" for name in _NAMES[seat - 1 :] + _NAMES[: seat - 1])
    stem = "Player" if is_standard else strategy.capitalize()
    yield from (f"{stem} {number}" for number in count(seat))


def names_for_a_field() -> Iterator[str]:
    yield from (f"{name} Bot" for name in _NAMES)
    yield from (f"{name} Bot {number}" for number in count(2) for name in _NAMES)


def decision_of(seat: Seat, state: TableState, running: RunningGame) -> Action:
    think, is_slow = _thinking_of(seat, state.row, running.game)
    if state.bot_decisions is None or not is_slow:
        return think()
    turn = state.row.turn
    decision = state.bot_decisions.get(turn) or running.early_decisions.get(turn)
    if decision is None:
        raise DecisionNeededError(state, think)
    if isinstance(decision, Exception):
        raise decision
    return decision


def early_turn(state: TableState, now: datetime) -> EarlyTurn | None:
    """A slow bot's turn that is not due yet. If it thinks now, nobody will wait for it."""
    seat, running, due_at = state.to_act, state.running, state.row.due_at
    if not (running and seat and seat.is_built_in and due_at and due_at > now):
        return None
    think, is_slow = _thinking_of(seat, state.row, running.game)
    return (DecisionNeededError(state, think), running) if is_slow else None


def _thinking_of(seat: Seat, table: Table, game: Game) -> tuple[Callable[[], Action], bool]:
    """With whether it is slow."""
    bot, view = bot_for(game.rules, table.threshold, seat.strategy), View.of(game)
    return partial(bot.act, view), BUILT_INS[_kind_of(seat.strategy)].is_slow(view)


def _kind_of(strategy: str) -> str:
    return strategy.partition(":")[0]

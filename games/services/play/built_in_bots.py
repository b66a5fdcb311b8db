"""The built-in bots at a live table: which there are, what they are called, and their turns."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from games.bots import BUILT_INS, BotError, View, bot_for
from games.engine import Action, Game
from games.models import Seat, Table
from games.services.errors import InvalidError, RefusedError
from games.services.tables.state import TableState

STANDARD = "standard"

# By seat. No two begin alike, since a small phone shows only the start of a name.
_NAMES = ("Axle", "Bolt", "Cog", "Diode", "Gizmo", "Nano", "Pixel", "Rivet", "Servo", "Watt")


class DecisionNeededError(RefusedError):
    """A slow bot is to act. The caller runs `think` in another process, and tries again."""

    def __init__(self, state: TableState, think: Callable[[], Action]) -> None:
        super().__init__("unavailable", "A bot is thinking.")
        self.table_id, self.turn, self.think = state.row.pk, state.row.turn, think
        self.keeps_people_waiting = state.has_people_playing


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


def decision_of(seat: Seat, state: TableState, game: Game) -> Action:
    table = state.row
    bot = bot_for(game.rules, table.threshold, seat.strategy)
    view = View.of(game)
    think = partial(bot.act, view)
    if state.bot_decisions is None or not BUILT_INS[_kind_of(seat.strategy)].is_slow(view):
        return think()
    decision = state.bot_decisions.get(table.turn)
    if decision is None:
        raise DecisionNeededError(state, think)
    if isinstance(decision, Exception):
        raise decision
    return decision


def _kind_of(strategy: str) -> str:
    return strategy.partition(":")[0]

"""What can be wrong with a bot."""

import inspect
import traceback
from collections.abc import Iterable
from pathlib import Path
from reprlib import repr as shortened
from traceback import FrameSummary

from games import user_code
from games.bots.strategy import Strategy
from games.engine import Action, ActionKind, IllegalActionError, PokerError

_OUR_CODE = (str(Path(__file__).parent), user_code.__file__)
_MOST_FRAMES = 30


class BotError(PokerError):
    """`str()` is one line. `trace` is the part of the traceback in the bot's own code, if any."""

    def __init__(self, message: str, trace: str = "") -> None:
        super().__init__(message)
        self.trace = trace


def trace_of(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = _from_the_bot_on(report.stack)
    return "".join(report.format())


def trace_of_stack(frames: Iterable[FrameSummary]) -> str:
    """The current stack of a bot that has timed out."""
    return _as_traceback(_from_the_bot_on(frames))


def trace_of_answer(strategy: Strategy) -> str:
    """An illegal action raises nothing in the bot, so this points at the method that gave it."""
    code = getattr(inspect.unwrap(strategy.act), "__code__", None)
    return (
        _as_traceback([FrameSummary(code.co_filename, code.co_firstlineno, code.co_name)])
        if code
        else ""
    )


def require_action(answer: object) -> Action:
    """Checks only that the answer is an `Action`. The game checks whether it is legal."""
    if isinstance(answer, Action) and type(answer.kind) is ActionKind:
        return answer
    raise IllegalActionError(f"{shortened(answer)} is no action, such as view.fold()")


def _as_traceback(frames: list[FrameSummary]) -> str:
    lines = traceback.format_list(frames)
    return "".join(["Traceback (most recent call last):\n", *lines]) if lines else ""


def _from_the_bot_on(frames: Iterable[FrameSummary]) -> list[FrameSummary]:
    """Leaves out the frames that led up to the bot."""
    stack = list(frames)
    while stack and not stack[0].filename.startswith(_OUR_CODE):
        stack.pop(0)
    while stack and stack[0].filename.startswith(_OUR_CODE):
        stack.pop(0)
    return stack[-_MOST_FRAMES:]

"""What can be wrong with a bot."""

import traceback
from collections.abc import Iterable
from pathlib import Path
from traceback import FrameSummary

from games.engine import PokerError

_OUR_CODE = str(Path(__file__).parent)
_MOST_FRAMES = 30


class BotError(PokerError):
    """`str()` is one line. `trace` is the part of the traceback that its author wrote, if any."""

    def __init__(self, message: str, trace: str = "") -> None:
        super().__init__(message)
        self.trace = trace


def trace_of(error: BaseException) -> str:
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = _from_the_bot_on(report.stack)
    return "".join(report.format())


def trace_of_stack(frames: Iterable[FrameSummary]) -> str:
    """Where a bot that has not answered is now."""
    own = traceback.format_list(_from_the_bot_on(frames))
    return "".join(["Traceback (most recent call last):\n", *own]) if own else ""


def in_one_line(error: BaseException) -> str:
    return traceback.format_exception_only(error)[-1].strip().partition("\n")[0]


def _from_the_bot_on(frames: Iterable[FrameSummary]) -> list[FrameSummary]:
    """Leaves out the frames that led up to the bot."""
    stack = list(frames)
    while stack and not stack[0].filename.startswith(_OUR_CODE):
        stack.pop(0)
    while stack and stack[0].filename.startswith(_OUR_CODE):
        stack.pop(0)
    return stack[-_MOST_FRAMES:]

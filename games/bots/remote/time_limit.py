"""Interrupts a call that takes too long. It works only in the main thread."""

import _thread
import faulthandler
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

Result = TypeVar("Result")

LAST_RESORT_SECONDS = 10
_AGAIN_SECONDS = 0.1


class OverdueError(Exception):
    def __init__(self, stack: traceback.StackSummary) -> None:
        self.stack = stack


class _Interrupted(BaseException):
    """Not an Exception, so that `except Exception` in the call lets it through."""


def call_within(seconds: float, call: Callable[[], Result]) -> Result:
    """A call that catches the interruption is overdue all the same.

    One that no interruption stops ends the process, with its traceback.
    """
    stacks: list[traceback.StackSummary] = []

    def interrupt(_: int, frame: FrameType | None) -> None:
        if is_calling and frame and frame.f_code.co_filename != __file__:
            stacks.append(traceback.extract_stack(frame))
            raise _Interrupted

    is_calling = False
    faulthandler.dump_traceback_later(seconds + LAST_RESORT_SECONDS, exit=True, file=2)
    cancel = _set_alarm(seconds, interrupt)
    try:
        is_calling = True
        result = call()
    except (Exception, _Interrupted):
        if not stacks:
            raise
    finally:
        is_calling = False
        cancel()
        faulthandler.cancel_dump_traceback_later()
    if stacks:
        raise OverdueError(stacks[0])
    return result


def _set_alarm(
    seconds: float, handler: Callable[[int, FrameType | None], None]
) -> Callable[[], object]:
    """Returns the way to cancel it."""
    if sys.platform == "win32":  # which has no alarm. This stand-in does not wake a sleeper
        signal.signal(signal.SIGBREAK, handler)
        timer = threading.Timer(seconds, _thread.interrupt_main, [signal.SIGBREAK])
        timer.start()
        return timer.cancel
    signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, seconds, _AGAIN_SECONDS)
    return lambda: signal.setitimer(signal.ITIMER_REAL, 0)

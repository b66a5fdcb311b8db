"""Calls a function that may never return, without holding up the caller for long.

It runs on a helper thread. So the caller is freed even from `sleep` or `input`, and no exception
is ever forced into the caller's own thread, which may be in the middle of a transaction.
"""

import ctypes
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from traceback import FrameSummary
from typing import Any, TypeVar

T = TypeVar("T")

# Time is counted in short waits, so that a closed laptop does not pass for an endless loop.
_WAIT_SECONDS = 0.1

_idle: list["_Helper"] = []


class TooSlowError(Exception):
    def __init__(self, frames: list[FrameSummary]) -> None:
        self.frames = frames
        """Where the function was when its time ran out."""


def call_within(seconds: float, function: Callable[[], T]) -> T:
    """A call that is made within another has no limit of its own."""
    if isinstance(threading.current_thread(), _Helper):
        return function()
    try:
        helper = _idle.pop()
    except IndexError:
        helper = _Helper()
    helper.jobs.put(function)
    for _ in range(round(seconds / _WAIT_SECONDS)):
        with suppress(Empty):
            outcome = helper.outcomes.get(timeout=_WAIT_SECONDS)
            break
    else:
        raise TooSlowError(helper.abandon())
    _idle.append(helper)
    result: T = outcome[0]
    if error := outcome[1]:
        raise error
    return result


class _Helper(threading.Thread):
    def __init__(self) -> None:
        super().__init__(name="house rules", daemon=True)
        self.jobs = SimpleQueue[Callable[[], Any] | None]()
        self.outcomes = SimpleQueue[tuple[Any, BaseException | None]]()
        self.start()

    def run(self) -> None:
        while job := self.jobs.get():
            try:
                self.outcomes.put((job(), None))
            except BaseException as error:
                self.outcomes.put((None, error))

    def abandon(self) -> list[FrameSummary]:
        """Stops the job at its next line of Python, or a loop would use a core for ever."""
        assert self.ident
        frames = traceback.extract_stack(sys._current_frames()[self.ident])
        stop = ctypes.pythonapi.PyThreadState_SetAsyncExc
        stop(ctypes.c_ulong(self.ident), ctypes.py_object(SystemExit))
        self.jobs.put(None)
        return frames

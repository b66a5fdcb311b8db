"""Calls a strategy, and turns an exception, an illegal action or a hang into a BotError."""

import _thread
import faulthandler
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from types import FrameType
from typing import TypeVar

from games.bots.errors import (
    BotError,
    require_action,
    trace_of,
    trace_of_answer,
    trace_of_stack,
)
from games.bots.finished import FinishedGame
from games.bots.loading import Recipe
from games.bots.view import View
from games.engine import Action, IllegalActionError, Player, Rules
from games.engine.betting.legality import require_one_line, with_legal_amount
from games.user_code import in_one_line

Result = TypeVar("Result")

LAST_RESORT_SECONDS = 10
_REPEAT_ALARM_SECONDS = 0.1


class OverdueError(Exception):
    def __init__(self, stack: traceback.StackSummary) -> None:
        self.stack = stack


class _Interrupted(BaseException):
    """Not an Exception, so that `except Exception` in the call lets it through."""


class GuardedBot:
    def __init__(self, recipe: Recipe, rules: Rules, timeout: float) -> None:
        self._recipe, self._timeout = recipe, timeout
        try:
            self._strategy = self._call(partial(recipe.make, rules))
        except OverdueError as overdue:
            message = f"{recipe.typed} did not load within {timeout:g} s, which --timeout sets"
            raise BotError(message, trace_of_stack(overdue.stack)) from None

    @property
    def class_name(self) -> str:
        return type(self._strategy).__name__

    def act(self, view: View) -> Action:
        own_copy = view._replace(legal={kind: dict(each) for kind, each in view.legal.items()})
        strategy = self._strategy
        if view.rules.is_house and not self._recipe.path:  # a built-in bot must know that they are
            strategy = self._recipe.make(view.rules)
        answer = self._guard(lambda: strategy.act(own_copy))
        try:
            return _legal(require_action(answer), view)
        except IllegalActionError as error:
            trace = trace_of_answer(self._strategy)
            raise BotError(f"returned an illegal action: {error}", trace) from None

    def watch(self, game: FinishedGame) -> None:
        self._guard(lambda: self._strategy.watch(game))

    def _guard(self, call: Callable[[], Result]) -> Result:
        try:
            return self._call(call)
        except OverdueError as overdue:
            message = f"did not answer within {self._timeout:g} s, which --timeout sets"
            raise BotError(message, trace_of_stack(overdue.stack)) from None
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise BotError(f"raised {in_one_line(error)}", trace_of(error)) from None

    def _call(self, call: Callable[[], Result]) -> Result:
        with redirect_stdout(sys.stderr):  # standard output is for the results
            return call_within(self._timeout, call)


def _legal(action: Action, view: View) -> Action:
    """Checks the action as the server would, so that an illegal one never reaches the table."""
    if action.kind not in view.legal:
        raise IllegalActionError(f"it cannot {action.kind}, only {' or '.join(view.legal)}")
    require_one_line(action.reason)
    player = Player(view.seat, "it", view.money)
    player.bet = view.own_bet
    return with_legal_amount(action, view.legal[action.kind], player, view.rules.chip.text)


def call_within(seconds: float, call: Callable[[], Result]) -> Result:
    """Interrupts a call that takes too long. This works only in the main thread.

    A call that catches the interruption is still overdue. If no interruption can stop the call,
    the process ends with a traceback.
    """
    stacks: list[traceback.StackSummary] = []

    def interrupt(_: int, frame: FrameType | None) -> None:
        if is_calling and frame and frame.f_code is not call_within.__code__:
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
    """Returns a function that cancels the alarm."""
    if sys.platform == "win32":  # Windows has no alarm, and this timer cannot interrupt a sleep
        signal.signal(signal.SIGBREAK, handler)
        timer = threading.Timer(seconds, _thread.interrupt_main, [signal.SIGBREAK])
        timer.start()
        return timer.cancel
    signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, seconds, _REPEAT_ALARM_SECONDS)
    return lambda: signal.setitimer(signal.ITIMER_REAL, 0)

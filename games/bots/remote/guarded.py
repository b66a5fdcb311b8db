"""A strategy behind a guard, which turns all that it can do wrong into a BotError."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial

from games.bots.errors import (
    BotError,
    in_one_line,
    require_action,
    trace_of,
    trace_of_answer,
    trace_of_stack,
)
from games.bots.finished import FinishedGame
from games.bots.loading import Recipe
from games.bots.remote.time_limit import OverdueError, Result, call_within
from games.bots.view import View
from games.engine import Action, IllegalActionError, Player, Rules
from games.engine.legality import require_one_line, with_legal_amount


class GuardedBot:
    def __init__(self, recipe: Recipe, rules: Rules, timeout: float) -> None:
        self._timeout = timeout
        try:
            self._strategy = _call(partial(recipe.make, rules), timeout)
        except OverdueError as overdue:
            message = f"{recipe.typed} did not load within {timeout:g} s, which --timeout sets"
            raise BotError(message, trace_of_stack(overdue.stack)) from None

    def act(self, view: View) -> Action:
        own_copy = view._replace(legal={kind: dict(each) for kind, each in view.legal.items()})
        answer = self._guard(lambda: self._strategy.act(own_copy))
        try:
            return _legal(require_action(answer), view)
        except IllegalActionError as error:
            trace = trace_of_answer(self._strategy)
            raise BotError(f"returned an illegal action: {error}", trace) from None

    def watch(self, game: FinishedGame) -> None:
        self._guard(lambda: self._strategy.watch(game))

    def _guard(self, call: Callable[[], Result]) -> Result:
        try:
            return _call(call, self._timeout)
        except OverdueError as overdue:
            message = f"did not answer within {self._timeout:g} s, which --timeout sets"
            raise BotError(message, trace_of_stack(overdue.stack)) from None
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise BotError(f"raised {in_one_line(error)}", trace_of(error)) from None


def _call(call: Callable[[], Result], seconds: float) -> Result:
    with redirect_stdout(sys.stderr):  # what a bot prints is no result
        return call_within(seconds, call)


def _legal(action: Action, view: View) -> Action:
    """The server would refuse it too, but one that is caught here never reaches the table."""
    if action.kind not in view.legal:
        raise IllegalActionError(f"it cannot {action.kind}, only {' or '.join(view.legal)}")
    require_one_line(action.reason)
    player = Player(view.seat, "it", view.money)
    player.bet = view.own_bet
    return with_legal_amount(action, view.legal[action.kind], player, "${}".format)

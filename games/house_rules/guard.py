"""Watches a user's hooks. Whatever goes wrong in one becomes a `RulesError` that says where."""

import traceback
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from itertools import count
from pathlib import PurePath
from reprlib import repr as shortened
from traceback import FrameSummary
from typing import Any, TypeVar

from games.engine import (
    ClassicGame,
    Event,
    Game,
    Hand,
    HandRecord,
    HoldemGame,
    IllegalActionError,
    Low,
    Player,
    Rank,
    Rules,
    RulesError,
    best_low,
    require_distinct,
)
from games.house_rules.time_limit import TooSlowError, call_within
from games.user_code import UserFile, frames_of, in_one_line

T = TypeVar("T")

# The dealer waits this long, once. Any longer, and it would count as down time for every table.
SECONDS_FOR_A_HOOK = 2
MOST_DEALER_STEPS = 1000
LONGEST_DESCRIPTION = 64


class _WrongAnswerError(Exception):
    """Its first argument names no card, and its second is the answer."""


class Guard:
    def __init__(self, file: UserFile, class_name: str) -> None:
        self._file, self._class_name = file, class_name

    def call(self, function: Callable[[], T], hook: str = "", seconds: float = 0) -> T:
        seconds = seconds or SECONDS_FOR_A_HOOK
        try:
            return call_within(seconds, function)
        except (RulesError, IllegalActionError):
            raise
        except _WrongAnswerError as error:
            problem, answer = error.args
            detail = f". It returned {shortened(answer)}"
            raise self.fault(f"{hook}() {problem}", detail, hook=hook) from None
        except TooSlowError as error:
            problem = f"still running after {seconds:g} seconds, so the game might never end"
            raise self.fault(problem, frames=error.frames, hook=hook) from None
        except (Exception, SystemExit) as error:
            _, colon, message = in_one_line(error).partition(":")
            kind = type(error).__name__
            raise self.fault(kind, colon + message, frames_of(error), hook) from None

    def fault(
        self, problem: str, detail: str = "", frames: Sequence[FrameSummary] = (), hook: str = ""
    ) -> RulesError:
        """Players are told the problem, but not the detail, which may name a hidden card."""
        path = self._file.path
        where = self._file.where(frames, self._class_name, hook)
        summary = f"{PurePath(path).name}{where.removeprefix(path)}: {problem}"
        own = traceback.format_list([frame for frame in frames if frame.filename == path][-10:])
        return RulesError(f"{where}: {problem}{detail}", summary, "".join(own))

    def methods(self, variant: type[Rules], own: Collection[str]) -> dict[str, Any]:
        """To override the user's class with. A built-in hook stays as it is."""
        methods = {name: getattr(variant, name) for name in ("new_game", "next_game")}
        methods |= {name: self._checking(getattr(variant, name), name) for name in own}
        return methods | {name: self._watching(methods[name]) for name in ("new_game", "next_game")}

    def _checking(self, hook: Callable[..., Any], name: str) -> Callable[..., Any]:
        def checked(rules: Rules, *args: Any, **named: Any) -> Any:
            # A hook may sort or empty the list that it is given.
            copies = [list(each) if isinstance(each, list) else each for each in args]
            check: Callable[..., Any] = _ANSWERS.get(name, lambda answer, *_: answer)
            return self.call(lambda: check(hook(rules, *copies, **named), rules, *args), name)

        return checked

    def _watching(self, deal: Callable[..., Game]) -> Callable[..., Game]:
        def watched(*args: Any, **named: Any) -> Game:
            game = deal(*args, **named)
            if not isinstance(game, Game):
                raise self.fault("new_game() must return a Game", hook="new_game")
            if "advance" not in vars(game):  # `next_game` calls `new_game`
                self._watch(game)
            return game

        return watched

    def _watch(self, game: Game) -> None:
        """No table may store a game that makes or loses money, or wait for one that has no end."""
        # A class of their own, for the game or for its hands, runs outside the hooks too.
        if type(game) not in (ClassicGame, HoldemGame) or not game.rules.names_any_hand:
            for name in ("act", "advance", "legal_actions", "record"):
                setattr(game, name, partial(self._call_with, getattr(game, name)))
        advance, steps = game.advance, count(1)
        before = sum(player.money for player in game.players)

        def watched() -> list[Event]:
            if next(steps) > MOST_DEALER_STEPS:
                raise self.fault("the game never ends")
            events = advance()
            if game.is_over and (problem := _wrong_money(game, before)):
                raise self.fault(problem, hook="winners")
            return events

        vars(game)["advance"] = watched

    def _call_with(self, method: Callable[..., T], *args: Any) -> T:
        return self.call(partial(method, *args))


def _wrong_money(game: Game, before: int) -> str:
    stacks = [player.money for player in game.players]
    if any(type(stack) is not int or stack < 0 for stack in stacks):
        return "a player's money is not a whole number of chips, from 0 up"
    if made := sum(stacks) - before:
        amount = game.rules.chip.text(abs(made))
        return f"money was {'made' if made > 0 else 'lost'}: the stacks are out by {amount}"
    return ""


def _hand(answer: object, *_: object) -> Hand:
    if not isinstance(answer, Hand):
        raise _WrongAnswerError("must return a Hand", answer)
    # These may be the user's code too, so they are tried here, where a fault is caught.
    record = HandRecord.of((), answer)
    require_distinct(record.best_five)
    is_described = 0 < len(record.description) <= LONGEST_DESCRIPTION
    if not (is_described and record.rank in list(Rank) and len(record.best_five) <= 5):
        rule = "a rank from 0 to 9, a short description and at most five best cards"
        raise _WrongAnswerError(f"must return a Hand with {rule}", answer)
    return answer


def _low(answer: object, *_: object) -> Low | None:
    # A stored low is only its cards, so `best_low` must be able to make it again.
    if answer is None or (isinstance(answer, Low) and answer == best_low(answer.best_five)):
        return answer
    raise _WrongAnswerError("must return what best_low() does", answer)


def _some_players(answer: object, rules: Rules, players: Sequence[Player]) -> list[Player]:
    chosen = list(answer) if isinstance(answer, Iterable) else None
    if chosen is None or not all(each in players for each in chosen):
        raise _WrongAnswerError("must return a list of the players that it was given", answer)
    if len(set(chosen)) < len(chosen):
        raise _WrongAnswerError("names a player twice, so money would be made", answer)
    return [player for player in players if player in chosen]


def _winners(answer: object, rules: Rules, players: Sequence[Player]) -> list[Player]:
    if not (winners := _some_players(answer, rules, players)):
        raise _WrongAnswerError("names nobody, so the money in the pot would be lost", answer)
    return winners


def _bet_limits(answer: object, rules: Rules, *_: object) -> tuple[int, int]:
    match answer:
        case (0, 0) if rules.has_blinds:
            return 0, 0
        case (int(least), int(most)) if least >= 1:
            return int(least), max(least, most)
    raise _WrongAnswerError("must return (least, most) in whole chips, from 1 up", answer)


_ANSWERS: dict[str, Callable[..., Any]] = {
    "hand": _hand,
    "low": _low,
    "winners": _winners,
    "low_winners": _some_players,
    "bet_limits": _bet_limits,
}

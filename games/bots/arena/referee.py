"""Plays one rotation's games, and catches whatever goes wrong in a call to a bot."""

import random
import re
import sys
from collections.abc import Mapping, MutableSequence
from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple

from games.bots.arena.match import Match
from games.bots.arena.own_modules import OWN_MODULES
from games.bots.errors import BotError, require_action, trace_of, trace_of_answer
from games.bots.finished import FinishedGame
from games.bots.loading import NoStrategyError
from games.bots.strategy import Strategy
from games.bots.view import View
from games.engine import Deck, Game, IllegalActionError, Player, RulesError
from games.user_code import in_one_line

NOBODY = -1
LOADING, WATCHING = -1, -2
_NOT_MADE = "could not be made: "


class Call(NamedTuple):
    """Uniquely identifies a call to a bot's code, so another process can tell that it hangs."""

    deal: int
    rotation: int
    bot: int
    """The bot's index in the match, or NOBODY between two calls."""
    step: int
    """How many turns the game has had, or LOADING or WATCHING."""


_DEAL, _ROTATION, _BOT, _STEP = range(len(Call._fields))


@dataclass(frozen=True)
class Fault:
    call: Call
    problem: str
    """Follows the bot's name in a sentence: "raised ValueError"."""
    trace: str = ""
    has_no_strategy: bool = False

    @property
    def can_be_folded(self) -> bool:
        return self.call.step != LOADING

    def as_error(self, match: Match) -> BotError:
        deal, rotation, bot, step = self.call
        game = f"deal {deal:,}, rotation {rotation}"
        when = {LOADING: f"before {game}", WATCHING: f"after {game}"}.get(step, f"in {game}")
        name, typed = match.names[bot], match.recipes[bot].typed
        who = name if name == typed else f"{name} ({typed})"
        if step == LOADING and deal == 1:  # it failed before any game, so there is none to repeat
            return BotError(f"{who} {self.problem}", self.trace)
        again = "" if match.is_league else f"To see it again: {match.command('--deal', deal)}\n"
        return BotError(f"{when}, {who} {self.problem}", self.trace + again)

    def as_reason(self, path: str) -> str:
        """One line, which starts with the place in the bot's file if that is known."""
        if self.problem.startswith(_NOT_MADE):
            return self.problem.removeprefix(_NOT_MADE)
        lines = re.findall(rf'File "{re.escape(path)}", (line \d+)', self.trace)
        where = f"{path}, {lines[-1]}: " if lines else ""
        return f"{where}{'as it loaded, ' * (self.call.step == LOADING)}{self.problem}"


class StoppedByFaultError(Exception):
    def __init__(self, *faults: Fault) -> None:
        self.faults = faults


class Referee:
    """Makes its own instances of the bots for one rotation, so that none sees a deal twice."""

    def __init__(
        self,
        match: Match,
        rotation: int,
        seating: list[int],
        *,
        first_deal: int,
        pulse: MutableSequence[int],
        fatal: Mapping[Call, Fault],
    ) -> None:
        """`pulse` is shared memory that holds the current `Call`, so the parent can spot a hang.

        `fatal` has the calls that hung or crashed on an earlier try, which are not repeated.
        """
        self.rotation = rotation
        self.seating = seating
        self.faults: list[Fault] = []
        """The faults in the latest game."""
        self._match, self._pulse, self._fatal = match, pulse, fatal
        self._players = [
            Player(seat, match.names[bot], match.money) for seat, bot in enumerate(seating, start=1)
        ]
        pulse[_DEAL], pulse[_ROTATION] = first_deal, rotation
        self._bots = [
            _make(match, bot, pulse, match.random("bot", first_deal, rotation, bot, LOADING))
            for bot in seating
        ]
        if match.is_league:  # or one bot's `random.seed(42)` would load the others' dice
            _seed_shared_generators(seeds := match.random("table", first_deal, rotation))
            for strategy in self._bots:
                if type(strategy).random is Strategy.random:  # a class may use the name itself
                    vars(strategy).setdefault("random", random.Random(seeds.getrandbits(64)))
        self._watchers = [seat for seat, bot in enumerate(self._bots, start=1) if bot.watches]

    def play(self, deal: int, deck: Deck) -> Game:
        setups = self._match.setups
        setup = setups[(deal - 1) % len(setups)]
        game = self._match.rules.new_game(self._players, deck, number=deal, setup=setup)
        self._pulse[_DEAL], self._pulse[_ROTATION] = deal, self.rotation
        self.faults.clear()
        while not game.is_over:
            if player := game.to_act:
                if fault := self._take_turn(game, player.seat):
                    self._count(fault)
                    game.act(game.view().fold())
            else:
                game.advance()
        if self._watchers:
            record = game.record()
            for seat in self._watchers:
                if fault := self._show(FinishedGame.seen_from(seat, record)):
                    self._count(fault)
        return game

    def _take_turn(self, game: Game, seat: int) -> Fault | None:
        strategy, pulse, view = self._bots[seat - 1], self._pulse, View.of(game)
        OWN_MODULES.switch_to(bot := self.seating[seat - 1])
        pulse[_STEP], pulse[_BOT] = len(game.history), bot
        try:
            if self._fatal and self._call in self._fatal:
                return self._fatal[self._call]
            try:
                answer = strategy.act(view)
            except RulesError:
                raise  # the bot only asked the house rules about its hand
            except BaseException as error:
                trace = f"{trace_of(error)}It was given {View.of(game)}\n"
                return Fault(self._call, f"raised {in_one_line(error)}", trace)
            try:
                game.act(require_action(answer))
            except IllegalActionError as error:
                trace = f"{trace_of_answer(strategy)}It was given {View.of(game)}\n"
                return Fault(self._call, f"returned an illegal action: {error}", trace)
            return None
        finally:
            pulse[_BOT] = NOBODY

    def _show(self, game: FinishedGame) -> Fault | None:
        OWN_MODULES.switch_to(bot := self.seating[game.seat - 1])
        self._pulse[_STEP], self._pulse[_BOT] = WATCHING, bot
        try:
            if self._call not in self._fatal:
                self._bots[game.seat - 1].watch(game)
            return self._fatal.get(self._call)
        except RulesError:
            raise
        except BaseException as error:
            return Fault(self._call, f"raised {in_one_line(error)}", trace_of(error))
        finally:
            self._pulse[_BOT] = NOBODY

    def _count(self, fault: Fault) -> None:
        """A league plays its block out, to find every bot that it must disqualify at once."""
        if not (self._match.folds_on_fault or self._match.is_league):
            raise StoppedByFaultError(fault)
        self.faults.append(fault)

    @property
    def _call(self) -> Call:
        return Call(*self._pulse)


def run_imports(match: Match, first_deal: int, pulse: MutableSequence[int]) -> None:
    """A file's imports run once in a process, so they are seeded apart from any block."""
    faults: list[Fault] = []
    pulse[_DEAL], pulse[_ROTATION] = first_deal, 1
    for bot, recipe in enumerate(match.recipes):
        if recipe.path:
            import_module("numpy.random")  # to be seeded before the bot can use it
            try:
                _make(match, bot, pulse, match.random("imports"))
            except StoppedByFaultError as stop:
                faults += stop.faults
    if faults:
        raise StoppedByFaultError(*faults)


def _make(match: Match, bot: int, pulse: MutableSequence[int], seeds: random.Random) -> Strategy:
    OWN_MODULES.switch_to(bot)
    _seed_shared_generators(seeds)
    pulse[_STEP], pulse[_BOT] = LOADING, bot
    try:
        return match.recipes[bot].make(match.rules)
    except BotError as error:
        problem, is_empty = f"{_NOT_MADE}{error}", isinstance(error, NoStrategyError)
        raise StoppedByFaultError(Fault(Call(*pulse), problem, error.trace, is_empty)) from None
    except BaseException as error:  # such as a KeyboardInterrupt that the file raised itself
        fault = Fault(Call(*pulse), f"raised {in_one_line(error)}", trace_of(error))
        raise StoppedByFaultError(fault) from None
    finally:
        pulse[_BOT] = NOBODY


def _seed_shared_generators(seeds: random.Random) -> None:
    """Makes a run repeatable even if a bot uses `random` or `numpy.random` directly."""
    random.seed(seeds.getrandbits(64))
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seeds.getrandbits(32))

"""Finds a strategy by what was typed: a built-in's name, `file.py` or `file.py:Class`."""

from dataclasses import dataclass, replace
from inspect import isabstract
from pathlib import Path
from types import ModuleType
from typing import Self

from games.bots.built_in import BUILT_INS, bot_for
from games.bots.errors import BotError, trace_of
from games.bots.strategy import Strategy
from games.engine import Rules
from games.user_code import CodeError, UserFile, classes_in, frames_of, in_one_line


class NoStrategyError(BotError):
    """The file runs, but has no bot in it. It may be a module that bots import."""


@dataclass(frozen=True)
class Recipe:
    """How to make a bot. It holds the file's text, so that an edit cannot change a run."""

    typed: str
    name: str
    """What to call the bot: a built-in's name, the class that was typed, or else the file."""
    path: str = ""
    source: str = ""

    def read(self) -> Self:
        """Reads and compiles its file, but runs none of it."""
        try:
            return replace(self, source=UserFile.read(self.path).source) if self.path else self
        except CodeError as error:
            raise BotError(str(error)) from None

    def make(self, rules: Rules) -> Strategy:
        """Runs the file anew each time, so that two bots share no class or global variable."""
        if not self.path:
            return bot_for(rules, name=self.typed)
        file, name = UserFile(self.path, self.source), self.typed[len(self.path) + 1 :]
        try:
            module = file.run()
            name = name or self._only_strategy_in(module)
            strategy: Strategy = file.class_in(module, name, Strategy, "games.bots.Strategy")()
        except BotError:
            raise
        except CodeError as error:
            raise BotError(str(error)) from None
        except (Exception, SystemExit) as error:
            where = file.where(frames_of(error), name)
            raise BotError(f"{where}: {in_one_line(error)}", trace_of(error)) from None
        return strategy

    def _only_strategy_in(self, module: ModuleType) -> str:
        """A class that another one extends is only a base."""
        own = {
            each: name for name, each in classes_in(module).items() if issubclass(each, Strategy)
        }
        bases = {base for each in own for base in each.__mro__[1:]}
        bots = [name for each, name in own.items() if each not in bases and not isabstract(each)]
        if not bots:
            wanted = "subclass of games.bots.Strategy with a method act"
            raise NoStrategyError(f"{self.path} has no {wanted}")
        if len(bots) > 1:
            choice = f"Keep one, or name it, as in {self.path}:{bots[-1]}"
            raise BotError(f"{self.path} has {len(bots)} strategies: {', '.join(bots)}. {choice}")
        return bots[0]


def find_strategy(typed: str, rules: Rules) -> Recipe:
    return parse_strategy(typed, rules).read()


def parse_strategy(typed: str, rules: Rules) -> Recipe:
    """A recipe whose file is still to be read."""
    if is_file_alone(typed):
        # A file's name may hold bytes that are not text.
        return Recipe(typed, Path(typed).stem.encode(errors="replace").decode(), typed)
    path, _, name = typed.rpartition(":")
    if not path or path in BUILT_INS:
        bot_for(rules, name=typed)
        return Recipe(typed, typed)
    if not name.isidentifier():
        raise BotError(f"{typed} should end in the name of a class, as in {path}:MyBot")
    return Recipe(typed, name, path)


def is_file_alone(typed: str) -> bool:
    return typed.lower().endswith(".py")

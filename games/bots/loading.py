"""Finds a strategy by what was typed: a built-in's name, or `file.py:Class`."""

from dataclasses import dataclass

from games.bots.built_in import BUILT_INS, bot_for
from games.bots.errors import BotError, trace_of
from games.bots.strategy import Strategy
from games.engine import Rules
from games.user_code import CodeError, UserFile, frames_of, in_one_line


@dataclass(frozen=True)
class Recipe:
    """How to make a bot. It holds the file's text, so that an edit cannot change a run."""

    typed: str
    name: str
    """The name of the built-in bot, or of the class."""
    path: str = ""
    source: str = ""

    def make(self, rules: Rules) -> Strategy:
        """Runs the file anew each time, so that two bots share no class or global variable."""
        if not self.path:
            return bot_for(rules, name=self.name)
        file = UserFile(self.path, self.source)
        try:
            strategy: Strategy = file.class_in(
                file.run(), self.name, Strategy, "games.bots.Strategy"
            )()
        except BotError:
            raise
        except CodeError as error:
            raise BotError(str(error)) from None
        except (Exception, SystemExit) as error:
            where = file.where(frames_of(error), self.name)
            raise BotError(f"{where}: {in_one_line(error)}", trace_of(error)) from None
        return strategy


def find_strategy(typed: str, rules: Rules) -> Recipe:
    """Reads and compiles a file, but runs none of it."""
    path, _, name = typed.rpartition(":")
    if typed.lower().endswith(".py"):
        raise BotError(f"name a class too, as in {typed}:MyBot")
    if not path or path in BUILT_INS:
        bot_for(rules, name=typed)
        return Recipe(typed, typed)
    if not name.isidentifier():
        raise BotError(f"{typed} should end in the name of a class, as in {path}:MyBot")
    try:
        return Recipe(typed, name, path, UserFile.read(path).source)
    except CodeError as error:
        raise BotError(str(error)) from None

"""Finds a strategy by what was typed: a built-in's name, or `file.py:Class`."""

import inspect
import io
import linecache
import sys
import tokenize
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType

from games.bots.built_in import BUILT_INS, bot_for
from games.bots.errors import BotError, in_one_line, trace_of
from games.bots.strategy import Strategy
from games.engine import Rules

MAX_FILE_BYTES = 10_000_000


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
        try:
            return self._class_in(self._run())()
        except BotError:
            raise
        except (Exception, SystemExit) as error:
            where = f"{self.path}{_line_of(error, self.path) or self._line_of_class()}"
            raise BotError(f"{where}: {in_one_line(error)}", trace_of(error)) from None

    def _run(self) -> ModuleType:
        file = Path(self.path).resolve()
        if str(file.parent) not in sys.path:
            sys.path.append(str(file.parent))  # last, or a bot in random.py would break Python
        module = ModuleType(f"pokersite_bot_{file.stem}")
        module.__file__ = str(file)
        sys.modules[module.__name__] = module  # dataclasses look for it there
        exec(_compiled(self.source, self.path), vars(module))
        return module

    def _class_in(self, module: ModuleType) -> type[Strategy]:
        found = getattr(module, self.name, None)
        if found is None:
            own = [
                name
                for name, value in vars(module).items()
                if inspect.isclass(value) and value.__module__ == module.__name__
            ]
            has = f"It has {', '.join(own)}" if own else "It has no class at all"
            raise BotError(f"{self.path} has no class {self.name}. {has}")
        where = f"{self.path}{self._line_of_class()}: {self.name}"
        if not (inspect.isclass(found) and issubclass(found, Strategy)):
            raise BotError(f"{where} must be a subclass of games.bots.Strategy")
        if inspect.isabstract(found):
            raise BotError(f"{where} needs a method {', '.join(found.__abstractmethods__)}")
        return found

    def _line_of_class(self) -> str:
        starts = (f"class {self.name}(", f"class {self.name}:", f"def {self.name}(")
        lines = enumerate(self.source.split("\n"), start=1)
        return next((f", line {number}" for number, line in lines if line.startswith(starts)), "")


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
    source = _read(path)
    _compiled(source, path)
    return Recipe(typed, name, path, source)


def _read(path: str) -> str:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise BotError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise BotError(f"{path} is larger than {MAX_FILE_BYTES // 1_000_000} MB")
    try:
        # Windows PowerShell's `>` writes UTF-16, which Python itself would not read.
        is_utf16 = content.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
        named = "utf-16" if is_utf16 else tokenize.detect_encoding(io.BytesIO(content).readline)[0]
        return io.TextIOWrapper(io.BytesIO(content), named).read()
    except (SyntaxError, UnicodeDecodeError):
        line = content.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise BotError(f"{path}, line {line}: this is not UTF-8; save the file as UTF-8") from None


@cache
def _compiled(source: str, path: str) -> CodeType:
    # Tracebacks then quote the text that ran, whatever has become of the file.
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    try:
        return compile(source, path, "exec", dont_inherit=True)
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno else ""
        raise BotError(f"{path}{line}: {type(error).__name__}: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise BotError(f"{path} is not Python that can be read: {in_one_line(error)}") from None


def _line_of(error: BaseException, path: str) -> str:
    line, trace = "", error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == path:
            line = f", line {trace.tb_lineno}"
        trace = trace.tb_next
    return line

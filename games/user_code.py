"""Reads and runs a Python file that was named on the command line: a bot, or house rules."""

import inspect
import io
import linecache
import re
import sys
import tokenize
import traceback
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from traceback import FrameSummary
from types import CodeType, ModuleType
from typing import Any, Self

from games.engine import PokerError

MAX_FILE_BYTES = 10_000_000


class CodeError(PokerError):
    """A file that cannot be read or compiled, or that lacks the class. `str()` is one line."""


@dataclass(frozen=True)
class UserFile:
    """It holds the file's text, so that an edit cannot change a run."""

    path: str
    source: str

    @classmethod
    def read(cls, path: str) -> Self:
        """Compiles the file too, but runs none of it."""
        source = _read(path)
        _compiled(source, path)
        return cls(path, source)

    def run(self) -> ModuleType:
        """Runs the file anew each time. Whatever it raises is passed on."""
        file = Path(self.path).resolve()
        if str(file.parent) not in sys.path:
            sys.path.append(str(file.parent))  # last, or a file called random.py would break Python
        module = ModuleType(f"pokersite_user_{file.stem}")
        module.__file__ = str(file)
        sys.modules[module.__name__] = module  # dataclasses look for it there
        exec(_compiled(self.source, self.path), vars(module))
        return module

    def class_in(self, module: ModuleType, name: str, base: type, base_name: str) -> Any:
        """The class of this name, which must be a complete subclass of `base`."""
        found = getattr(module, name, None)
        if found is None:
            own = list(classes_in(module))
            has = f"It has {', '.join(own)}" if own else "It has no class at all"
            raise CodeError(f"{self.path} has no class {name}. {has}")
        where = f"{self.where(class_name=name)}: {name}"
        if not (inspect.isclass(found) and issubclass(found, base)):
            raise CodeError(f"{where} must be a subclass of {base_name}")
        if inspect.isabstract(found):
            missing = sorted(vars(found)["__abstractmethods__"])
            raise CodeError(f"{where} needs a method {', '.join(missing)}")
        return found

    def where(
        self, frames: Iterable[FrameSummary] = (), class_name: str = "", member: str = ""
    ) -> str:
        """Such as "my.py, line 7": the last frame in this file, or the member, or its class."""
        lines = [frame.lineno for frame in frames if frame.filename == self.path]
        line = lines[-1] if lines else self._line_of(class_name, member)
        return f"{self.path}, line {line}" if line else self.path

    def _line_of(self, class_name: str, member: str) -> int | None:
        found = re.search(rf"(?m)^(class|def) {re.escape(class_name)}[(:]", self.source)
        if found and member:
            # The class's body ends at the next line that is not indented.
            body = re.compile(rf"(.*\n(?=[\s#]))+?[ \t]+(def )?{re.escape(member)}\b")
            found = body.match(self.source, found.start()) or found
        return found and self.source.count("\n", 0, found.end()) + 1


def classes_in(module: ModuleType) -> dict[str, type]:
    """Those that it defines, and not those that it imports."""
    return {
        name: value
        for name, value in vars(module).items()
        if inspect.isclass(value) and value.__module__ == module.__name__
    }


def frames_of(error: BaseException) -> list[FrameSummary]:
    return traceback.extract_tb(error.__traceback__)


def in_one_line(error: BaseException) -> str:
    if isinstance(error, SyntaxError):  # its own words name the file and the line
        return f"{type(error).__name__}: {error}".partition("\n")[0]
    return traceback.format_exception_only(error)[0].strip().partition("\n")[0]


def _read(path: str) -> str:
    try:
        with Path(path).open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CodeError(f"cannot read {path}: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise CodeError(f"{path} is larger than {MAX_FILE_BYTES // 1_000_000} MB")
    try:
        # Windows PowerShell's `>` writes UTF-16, which Python itself would not read.
        is_utf16 = content.startswith((BOM_UTF16_LE, BOM_UTF16_BE))
        named = "utf-16" if is_utf16 else tokenize.detect_encoding(io.BytesIO(content).readline)[0]
        return io.TextIOWrapper(io.BytesIO(content), named).read()
    except (SyntaxError, UnicodeDecodeError):
        line = content.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise CodeError(f"{path}, line {line}: this is not UTF-8; save the file as UTF-8") from None


@cache
def _compiled(source: str, path: str) -> CodeType:
    # Tracebacks then quote the text that ran, whatever has become of the file.
    linecache.cache[path] = (len(source), None, source.splitlines(keepends=True), path)
    try:
        return compile(source, path, "exec", dont_inherit=True)
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno else ""
        raise CodeError(f"{path}{line}: {type(error).__name__}: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise CodeError(f"{path} is not Python that can be read: {in_one_line(error)}") from None

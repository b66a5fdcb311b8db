"""Log lines that name their table and game, hold no secret, and cannot be forged.

An exception's message may quote anything: a hand, a token, a whole row with its deck. So a
traceback has its types and its lines of code, and no messages. A table's id lets anybody in, so
only its first characters are logged. They are enough for the admin's search.
"""

import copy
import logging
import re
import traceback
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any
from urllib.parse import unquote

from asgiref.typing import ASGI3Application
from django.conf import settings

from games.limits import SHORT_ID_LENGTH
from games.services.errors import DATABASE_TROUBLE

MAX_MESSAGE_LENGTH = 1000
HIDDEN = "[hidden]"

_path: ContextVar[str] = ContextVar("path", default="")
_TABLE_AND_GAME = re.compile(r"/tables?/([0-9a-z]{20})\b(?:/games/([0-9]{1,9})\b)?")
_URL_PASSWORD = re.compile(r"://[^/:@]*:(.+)@")
# These patterns catch the secrets that libraries put into their own messages.
_SECRETS = re.compile(
    r"""
      (?<=\?) \S+                                   # a query
    | (?<=://) [^\s/]+ (?=@)                        # a user and password
    | (?: (?i:bearer) \s+ | (?i:password|token|sessionid\w*) = ) \S+
    | [A-Za-z0-9_-]{43,} | \b [A-Za-z0-9]{32,} \b   # a token, or a cookie
    | \b [0-9A-Z]{4} (?: -[0-9A-Z]{4} ){2,} \b      # a device's code, or a recovery code
    | \b (?: [2-9TJQKA][cdhs] | [CDHS](?:1[0-3]|[1-9]) )+ \b   # cards, in either notation
    | \b \w+ \ of\ (?:clubs|diamonds|hearts|spades)
    | (?<=with\ text\ ) .+                          # SQLite, quoting a damaged value
    """,
    re.VERBOSE,
)
# This also matches a mistyped id, from which the true id could be guessed.
_TABLE_ID = re.compile(r"[0-9a-hjkmnp-tv-z]{16,}", re.IGNORECASE)
_FRAME = re.compile(r'File "([^"\n]+)", line (\d+)')


def with_log_context(application: ASGI3Application) -> ASGI3Application:
    """Lets whatever is logged during a request or a socket's life name its table and game."""

    async def with_path_known(scope: Any, receive: Any, send: Any) -> None:
        previous = _path.set(scope["path"])
        try:
            await application(scope, receive, send)
        except Exception as error:
            vars(error)["scope_path"] = scope["path"]  # Daphne logs it later, from elsewhere
            raise
        finally:
            _path.reset(previous)

    return with_path_known


class Formatter(logging.Formatter):
    """`extra={"table": id, "game": number}` names the table and game outside a request."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        text, lines = _message(record), []
        if isinstance(error, DATABASE_TROUBLE):  # an outage needs no traceback
            text += "" if _summary(error) in text else f" ({_summary(error)})"
        elif error:
            lines = [f"  {line}" for line in _trace(error)]
        text = _subject(record, error) + _without_secrets(text)[:MAX_MESSAGE_LENGTH]
        first = f"{self.formatTime(record)} {record.levelname} {text}"
        return "\n".join(map(_on_one_line, [first, *lines]))


def _subject(record: logging.LogRecord, error: BaseException | None) -> str:
    table, game = getattr(record, "table", None), getattr(record, "game", None)
    request = getattr(record, "request", None)
    path = getattr(request, "path", None) or getattr(error, "scope_path", None) or _path.get()
    if table is None and (found := _TABLE_AND_GAME.search(path)):
        table, game = found.groups()
    if table is None:
        return ""
    table = table[:SHORT_ID_LENGTH]
    return f"[table {table}, game {game}] " if game else f"[table {table}] "


def _message(record: logging.LogRecord) -> str:
    record = copy.copy(record)
    record.msg = _summary_if_error(record.msg)
    if isinstance(record.args, tuple):
        record.args = tuple(map(_summary_if_error, record.args))
    try:
        message = record.getMessage()
    except Exception:  # `logging` would print the arguments as they are
        message = str(record.msg)
    if "Traceback (most recent call last)" in message and (frames := _FRAME.findall(message)):
        return "Traceback ending in {}, line {}".format(*frames[-1])  # Daphne logs some as text
    if record.name == "asyncio":  # asyncio quotes a callback's arguments, or a task's result
        return re.split(r"[(\n]", message)[0]
    return message


def _summary_if_error(value: object) -> object:
    return _summary(value) if isinstance(value, BaseException) else value


def _summary(error: BaseException) -> str:
    """The error's type, with its message only if that is about the machine and not the data."""
    if settings.DEBUG:
        reason = str(error)
    elif isinstance(error, OSError):
        reason = error.strerror or ""
    elif isinstance(error, DATABASE_TROUBLE) or _is_about_a_connection(error):
        reason = str(error).partition("\n")[0]  # PostgreSQL quotes rows on the later lines
    else:
        reason = getattr(getattr(error, "diag", None), "constraint_name", None) or ""
    name = type(error).__name__
    return f"{name}: {_without_secrets(reason)}" if reason else name


def _is_about_a_connection(error: BaseException) -> bool:
    # By name, since neither library need be installed.
    kinds = {f"{kind.__module__}.{kind.__name__}" for kind in type(error).__mro__}
    return bool(kinds & {"psycopg.OperationalError", "redis.exceptions.ConnectionError"})


def _trace(error: BaseException) -> Iterator[str]:
    seen, waiting = set(), [error]
    while waiting:
        each = waiting.pop()
        if id(each) in seen:
            continue
        seen.add(id(each))
        yield "Traceback (most recent call last):" if each is error else "Caused by:"
        for frame in traceback.format_tb(each.__traceback__):
            yield from frame.splitlines()
        yield _summary(each)
        if cause := each.__cause__ or (None if each.__suppress_context__ else each.__context__):
            waiting.append(cause)
        if isinstance(each, BaseExceptionGroup):
            waiting += each.exceptions


def _without_secrets(text: str) -> str:
    passwords = [settings.DATABASES["default"].get("PASSWORD")]
    for url in (settings.DATABASE_URL, settings.REDIS_URL):
        if found := _URL_PASSWORD.search(url):
            passwords += [found[1], unquote(found[1])]
    for password in filter(None, passwords):
        text = re.sub(rf"(?<!\w){re.escape(str(password))}(?!\w)", HIDDEN, text)
    text = _SECRETS.sub(HIDDEN, text)
    return _TABLE_ID.sub(lambda found: f"{found[0][:SHORT_ID_LENGTH]}{HIDDEN}", text)


def _on_one_line(text: str) -> str:
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)

"""A table's chat: its players' messages, and notices of what happens there."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import QuerySet

from games.engine import Event
from games.models import ChatLine
from games.models.players.chat import MAX_CHAT_LENGTH, Line
from games.services.errors import RefusedError
from games.services.tables.events import TableEvent
from games.services.tables.state import TableState
from games.services.validation import require_text

LINES_AT_ONCE = 5
WITHIN_SECONDS = 10
_UNSEATED_HOST = "The host"


def say(state: TableState, now: datetime, *, by: int | None, text: str) -> list[Event]:
    seat = state.seat_of(by)
    if seat is None and not state.is_host(by):
        raise RefusedError("not_seated", "Only the players and the host can chat.")
    if seat and seat.is_barred:  # a removed player keeps the seat until the game ends
        raise RefusedError("removed", "The host has removed you from this table.")
    if seat and seat.is_muted:
        raise RefusedError("muted", "The host has muted you.")
    text = require_sayable(text, state.row.chat.filter(author=by), now)
    said = _write(state, by, seat.name if seat else _UNSEATED_HOST, text, now)
    state.save()
    return [said]


def require_sayable(text: str, own_lines: QuerySet[Line], now: datetime) -> str:
    """Returns the text, tidied, unless it is too long or comes too soon after its author's last."""
    text = require_text(text, noun="a message", longest=MAX_CHAT_LENGTH)
    if settings.RATE_LIMITS and _is_too_soon(own_lines, now):
        message = f"Wait a moment: chat takes {LINES_AT_ONCE} messages in {WITHIN_SECONDS} seconds."
        raise RefusedError("too_fast", message)
    return text


def post_notice(state: TableState, name: str, notice: str, now: datetime) -> Event:
    """`notice` is the rest of a sentence that begins with the name."""
    return _write(state, None, name, notice, now)


def post_host_notice(state: TableState, notice: str, now: datetime) -> Event:
    return post_notice(state, host_name(state), notice, now)


def host_name(state: TableState) -> str:
    seat = state.seat_of(state.row.host_id)
    return seat.name if seat else _UNSEATED_HOST


def line_json(line: Line) -> dict[str, object]:
    is_notice = line.author_id is None
    return {"number": line.number, "name": line.name, "text": line.text, "notice": is_notice}


def _is_too_soon(own_lines: QuerySet[Line], now: datetime) -> bool:
    latest = own_lines.order_by("-number")[:LINES_AT_ONCE]
    since = now - timedelta(seconds=WITHIN_SECONDS)
    return sum(since < line.created_at <= now for line in latest) == LINES_AT_ONCE


def _write(state: TableState, author: int | None, name: str, text: str, now: datetime) -> Event:
    state.row.chat_lines += 1
    line = ChatLine.objects.create(
        table_id=state.row.pk,
        number=state.row.chat_lines,
        author_id=author,
        name=name,
        text=text,
        created_at=now,
    )
    return TableEvent("chat", **line_json(line))

"""A table's earlier chat."""

from games.formats.record import Json
from games.models import Table
from games.services.players.chat import line_json

PAGE_SIZE = 100


def chat_after(*, table: Table, after: int) -> list[Json]:
    lines = table.chat.filter(number__gt=after).order_by("number")[:PAGE_SIZE]
    return [line_json(line) for line in lines]

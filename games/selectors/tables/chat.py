"""A table's earlier chat."""

from dataclasses import asdict

from games.formats.record import Json
from games.models import Table
from games.services.players.chat import as_event

PAGE_SIZE = 100


def chat_after(*, table: Table, after: int) -> list[Json]:
    lines = table.chat.filter(number__gt=after).order_by("number")[:PAGE_SIZE]
    return [asdict(as_event(line)) for line in lines]

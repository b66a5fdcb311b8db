"""The money that came to a table and left it."""

from games.formats.record import Json
from games.models import LedgerEntry, Table

PAGE_SIZE = 500


def ledger_after(*, table: Table, after: int) -> list[Json]:
    """Oldest first. `after` is how many entries to pass over."""
    entries = LedgerEntry.objects.filter(seat__table=table).select_related("seat").order_by("pk")
    return [
        {
            "number": number,
            "game": entry.game_number,
            "name": entry.seat.name,
            "kind": entry.kind,
            "amount": entry.amount,
        }
        for number, entry in enumerate(entries[after : after + PAGE_SIZE], start=after + 1)
    ]

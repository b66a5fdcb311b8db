"""Who is ahead at a table, and the money that came to it and left it."""

from collections.abc import Iterable

from games.formats.record import Json
from games.models import LedgerEntry, Seat, Table
from games.services.tables.results import ranking
from games.tournaments.places import with_places

LEDGER_PAGE_SIZE = 500


def places(table: Table, seats: Iterable[Seat]) -> dict[Seat, int]:
    """Each player's place after the last finished game, best first. Tied players share a place."""
    if table.is_from_arena:
        return {}  # only its best and worst games are stored, so the run holds the ranking
    return {seat: place for place, tied in with_places(ranking(table, seats)) for seat in tied}


def latest_corrections(table: Table) -> list[LedgerEntry]:
    entries = LedgerEntry.objects.filter(seat__table=table, kind=LedgerEntry.Kind.CORRECTION)
    return list(entries.select_related("seat").order_by("-pk")[:LEDGER_PAGE_SIZE])


def ledger_after(*, table: Table, after: int) -> list[Json]:
    """One page of the ledger, oldest first. `after` is the number of entries to skip."""
    entries = LedgerEntry.objects.filter(seat__table=table).select_related("seat").order_by("pk")
    return [
        {
            "number": number,
            "game": entry.game_number,
            "name": entry.seat.name,
            "kind": entry.kind,
            "amount": table.chip.dollars(entry.amount),
            "by": entry.by or None,
        }
        for number, entry in enumerate(entries[after : after + LEDGER_PAGE_SIZE], start=after + 1)
    ]

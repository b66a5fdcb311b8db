"""A game on its way out, with what a file says of it beside its record."""

from dataclasses import dataclass
from datetime import datetime

from games.engine import GameRecord


@dataclass(frozen=True)
class ExportedTable:
    """It has no id: that is the link to the table, and files get passed around."""

    name: str
    key: str
    """Tells apart tables of the same name."""
    n_player: int
    is_imported: bool = False
    is_one_of_several: bool = False


@dataclass(frozen=True)
class ExportedGame:
    record: GameRecord
    """As its reader may see it."""
    table: ExportedTable
    id: int
    """No other game has it, on any site. Within a table, it counts on with the game's number."""
    started_at: datetime
    """In UTC. For an imported game whose file has no date, when it was imported."""
    own_seat: int | None = None
    """The reader's, if they were dealt in."""
    cuts_short: int | None = None
    """How many games were planned, if this one ended its table before them."""
    level: int | None = None
    """A sit-and-go's, from 1."""
    fingerprint: str | None = None
    """An imported game's."""


def phh_labels(table_name: str, number: int, played_at: datetime | None) -> dict[str, object]:
    """What names a game in our PHH. An imported one was not played here, and so has no time."""
    labels: dict[str, object] = {"table": table_name, "hand": number}
    if at := played_at:
        labels |= {"venue": "Pokersite", "year": at.year, "month": at.month, "day": at.day}
        labels["time"] = at.time().replace(microsecond=0)
    return labels

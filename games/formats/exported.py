"""What every export format is given: a game's record, with its table, time and labels."""

import hashlib
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from games.engine import GameRecord

_LEAST_ID = 10**17  # PokerStars' hand numbers have 12 digits, and a tracker's column holds 18


@dataclass(frozen=True)
class ExportedTable:
    """The table's id is left out, because it is the secret link and files get passed around."""

    name: str
    key: str
    """Tells apart tables of the same name."""
    n_player: int
    is_imported: bool = False
    is_one_of_several: bool = False


@dataclass(frozen=True)
class ExportedGame:
    record: GameRecord
    """Only what the viewer may see."""
    table: ExportedTable
    id: int
    """Unique across all sites, and consecutive within a table."""
    started_at: datetime
    """In UTC. For an imported game whose file has no date, when it was imported."""
    own_seat: int | None = None
    """The viewer's seat, if they were dealt in."""
    cuts_short: int | None = None
    """How many games were planned, if this one ended its table before them."""
    level: int | None = None
    """The blind level in a sit-and-go, from 1."""
    fingerprint: str | None = None
    """Only an imported game has a fingerprint."""


def table_key(table_id: str) -> str:
    return f"t{_digest(table_id)[:7]}"  # the letter keeps a spreadsheet from seeing a number


def hand_id(table_id: str, number: int) -> int:
    return _LEAST_ID + int(_digest(table_id), 16) % (8 * _LEAST_ID) + number


@lru_cache(maxsize=1)  # an export asks about one table for long
def _digest(table_id: str) -> str:
    return hashlib.sha256(table_id.encode()).hexdigest()


def is_our_hand_id(digits: str) -> bool:
    return digits.isdecimal() and len(digits) == len(str(_LEAST_ID))


def phh_labels(table_name: str, number: int, played_at: datetime | None) -> dict[str, object]:
    """The fields that name a game in our PHH. An imported game gets no venue or time."""
    labels: dict[str, object] = {"table": table_name, "hand": number}
    if at := played_at:
        labels |= {"venue": "Pokersite", "year": at.year, "month": at.month, "day": at.day}
        labels["time"] = at.time().replace(microsecond=0)
    return labels

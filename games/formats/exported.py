"""A game on its way out, with what a file says of it beside its record."""

from dataclasses import dataclass
from datetime import datetime

from games.engine import GameRecord, HoldemSetup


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
    """No other game on the site has it."""
    started_at: datetime
    """In UTC. For an imported game, when it was imported."""
    own_seat: int | None = None
    """The reader's, if they were dealt in."""
    cuts_short: int | None = None
    """How many games were planned, if this one ended its table before them."""


def holdem_setup(game: GameRecord) -> HoldemSetup:
    assert isinstance(game.setup, HoldemSetup), "this format is only given Hold'em"
    return game.setup

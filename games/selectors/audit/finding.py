"""One thing that the audit found wrong."""

from dataclasses import dataclass

from django.db import InterfaceError, OperationalError

from games.formats.names import printable

MOST_FINDINGS = 50


@dataclass(frozen=True)
class Finding:
    table_id: str
    game: int | None
    what: str
    is_derived: bool = False
    """True if it concerns totals that can be counted again from the games."""
    noun: str = "table"
    """What `table_id` is the id of."""

    def __str__(self) -> str:
        game = "" if self.game is None else f", game {self.game}"
        return printable(f"{self.noun} {self.table_id}{game}: {self.what}")


def as_damage(error: Exception) -> str:
    """Describes an error from a damaged row, without its message, which could name a card.

    An error from a locked or unreachable database is no sign of damage, so it is raised again.
    """
    is_bad_text = "Could not decode" in str(error)
    if isinstance(error, OperationalError | InterfaceError) and not is_bad_text:
        raise error
    return f"its rows are damaged ({type(error).__name__})"

"""Why the database cannot be used just now, in words that anybody may read."""

from enum import StrEnum

from games.services.errors import RefusedError

# How much of a table's id the log has: enough to find it in the admin, and not to open it.
SHORT_ID_LENGTH = 6

HELD_MESSAGE = "The server cannot save just now, so play is on hold. Nothing is lost."


class Trouble(StrEnum):
    LOCKED = "the database is locked, or does not answer"
    FULL = "the disk is full or failing"
    UNREACHABLE = "the database cannot be reached"
    OTHER = "the database cannot be written"


_SIGNS = {
    Trouble.LOCKED: ("lock",),
    Trouble.FULL: ("disk", "no space"),
    Trouble.UNREACHABLE: ("connection",),
}


def trouble_behind(error: Exception) -> Trouble:
    text = str(error).lower()
    fitting = (trouble for trouble, signs in _SIGNS.items() if any(s in text for s in signs))
    return next(fitting, Trouble.OTHER)


class UnavailableError(RefusedError):
    def __init__(self) -> None:
        super().__init__("unavailable", "The server cannot save just now. Try again in a moment.")

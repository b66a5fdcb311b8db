"""Whether play is on hold for want of the database. Sockets are told when that changes."""

import logging
from enum import StrEnum
from time import monotonic

from games.formats.record import Json
from games.live.updates.hub import Hub
from games.services.errors import RefusedError

HELD_MESSAGE = "The server cannot save just now, so play is on hold. Nothing is lost."


class OutageCause(StrEnum):
    LOCKED = "the database is locked, or does not answer"
    FULL = "the disk is full or failing"
    UNREACHABLE = "the database cannot be reached"
    OTHER = "the database cannot be written"


_SIGNS = {
    OutageCause.LOCKED: ("lock",),
    OutageCause.FULL: ("disk", "no space"),
    OutageCause.UNREACHABLE: ("connection",),
}


def cause_of(error: Exception) -> OutageCause:
    text = str(error).lower()
    fitting = (trouble for trouble, signs in _SIGNS.items() if any(s in text for s in signs))
    return next(fitting, OutageCause.OTHER)


class UnavailableError(RefusedError):
    def __init__(self) -> None:
        super().__init__("unavailable", "The server cannot save just now. Try again in a moment.")


logger = logging.getLogger(__name__)

# After an outage that they share, servers come back within this long of each other.
SECONDS_BEFORE_SENDING_AWAY = 5


class Outage:
    def __init__(self, hub: Hub) -> None:
        self.cause: OutageCause | None = None
        self._hub = hub
        self._left_behind_at: float | None = None

    @property
    def message(self) -> Json:
        is_on = self.cause is not None
        return {"type": "held", "on": is_on, "message": HELD_MESSAGE if is_on else "Play goes on."}

    @property
    def takes_sockets(self) -> bool:
        """With no database to read from, each would wait for it in turn."""
        return self.cause != OutageCause.UNREACHABLE and not self._is_left_behind

    async def set(self, trouble: OutageCause | None, *, may_others_play: bool = False) -> None:
        """Where other servers play on, clocks run, so the sockets here must go and find one."""
        was_on, self.cause = self.cause is not None, trouble
        is_behind = trouble and may_others_play
        self._left_behind_at = (self._left_behind_at or monotonic()) if is_behind else None
        if was_on != (trouble is not None):
            logger.warning(f"All tables are on hold: {trouble}" if trouble else "Play goes on")
            await self._hub.send_to_all(self.message)
        if self._is_left_behind:
            for table_id in self._hub.versions():
                await self._hub.close_sockets(table_id, UnavailableError())

    @property
    def _is_left_behind(self) -> bool:
        since = self._left_behind_at
        return since is not None and monotonic() > since + SECONDS_BEFORE_SENDING_AWAY

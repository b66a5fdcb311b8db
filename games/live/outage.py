"""Puts play on hold while the database cannot be written, and tells the sockets."""

import logging
from enum import StrEnum
from time import monotonic

from games.formats.record import Json
from games.live.connections import set_pool_timeout
from games.live.updates.hub import Hub
from games.services.errors import RefusedError

logger = logging.getLogger(__name__)

HELD_MESSAGE = "The server cannot save just now, so play is on hold. Nothing is lost."
# After an outage that they share, servers recover within this long of each other.
SECONDS_BEFORE_CLOSING_SOCKETS = 5


class UnavailableError(RefusedError):
    def __init__(self) -> None:
        super().__init__("unavailable", "The server cannot save just now. Try again in a moment.")


class OutageCause(StrEnum):
    """Worded for /healthz, which is public and must not show the database's own message."""

    LOCKED = "the database is locked, or does not answer"
    FULL = "the disk is full or failing"
    UNREACHABLE = "the database cannot be reached"
    OTHER = "the database cannot be written"

    @classmethod
    def of(cls, error: Exception) -> "OutageCause":
        text = str(error).lower()
        if "lock" in text:
            return cls.LOCKED
        if "disk" in text or "no space" in text:
            return cls.FULL
        return cls.UNREACHABLE if "connection" in text else cls.OTHER


class Outage:
    def __init__(self, hub: Hub) -> None:
        self.cause: OutageCause | None = None
        self._hub = hub
        self._isolated_since: float | None = None

    @property
    def message(self) -> Json:
        is_on = self.cause is not None
        return {"type": "held", "on": is_on, "message": HELD_MESSAGE if is_on else "Play goes on."}

    @property
    def accepts_sockets(self) -> bool:
        """While the database is unreachable, new sockets would only queue for their first views."""
        return self.cause != OutageCause.UNREACHABLE and not self._is_isolated

    async def set(self, cause: OutageCause | None, *, may_others_play: bool) -> None:
        was_on, self.cause = self.cause is not None, cause
        set_pool_timeout(is_database_down=cause == OutageCause.UNREACHABLE)
        is_isolated = cause and may_others_play
        self._isolated_since = (self._isolated_since or monotonic()) if is_isolated else None
        if was_on != (cause is not None):
            logger.warning(f"All tables are on hold: {cause}" if cause else "Play goes on")
            await self._hub.send_to_all(self.message)
        # Turn clocks keep running on other servers, so players must reconnect to one of those.
        if self._is_isolated:
            for table_id in self._hub.versions():
                await self._hub.close_sockets(table_id, UnavailableError())

    @property
    def _is_isolated(self) -> bool:
        since = self._isolated_since
        return since is not None and monotonic() > since + SECONDS_BEFORE_CLOSING_SOCKETS

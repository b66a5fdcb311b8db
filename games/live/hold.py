"""Whether play is on hold for want of the database. Sockets are told when that changes."""

import logging

from games.formats.record import Json
from games.live.hub import Hub
from games.live.trouble import HELD_MESSAGE, Trouble

logger = logging.getLogger(__name__)


class Hold:
    def __init__(self, hub: Hub) -> None:
        self.trouble: Trouble | None = None
        self._hub = hub

    @property
    def message(self) -> Json:
        is_on = self.trouble is not None
        return {"type": "held", "on": is_on, "message": HELD_MESSAGE if is_on else "Play goes on."}

    async def set(self, trouble: Trouble | None) -> None:
        was_on, self.trouble = self.trouble is not None, trouble
        if was_on != (trouble is not None):
            logger.warning(f"All tables are on hold: {trouble}" if trouble else "Play goes on")
            await self._hub.tell_everybody(self.message)

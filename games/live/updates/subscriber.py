from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from games.live.updates.broadcast import Broadcast
from games.live.updates.frame import Frame, Writer
from games.review.chances import Matchup
from games.services.errors import RefusedError


class Subscriber:
    """One socket. It never gets a version that is older than one it has had."""

    def __init__(
        self,
        send: Callable[[str], Awaitable[None]],
        player_id: int | None,
        *,
        write: Writer | None = None,
        wants_odds: bool = False,
        turn_away: Callable[[RefusedError], Awaitable[None]] | None = None,
    ) -> None:
        self._turn_away = turn_away
        self._send, self._write = send, write
        self.player_id = player_id
        self.is_member = False
        self.wants_odds = wants_odds
        self.odds_told: tuple[int, Matchup] | None = None
        self.version = -1
        self.held_back: deque[Broadcast] | None = None

    @property
    def has_view(self) -> bool:
        return self.version >= 0

    async def deliver(self, version: int, frame: Frame) -> None:
        if version > self.version:
            self.version = version
            await self.send(frame)

    async def send(self, frame: Frame) -> None:
        if self._write:
            self._write(frame)
            return
        # A socket that is closing raises what its server likes, and the others must still be told.
        with suppress(Exception):
            await self._send(frame.text)

    async def turn_away(self, refusal: RefusedError) -> None:
        turn_away, self._turn_away = self._turn_away, None
        with suppress(Exception):
            if turn_away:
                await turn_away(refusal)

"""One socket, as the hub sees it."""

from collections import deque
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

from games.live.updates.broadcast import Broadcast
from games.live.updates.frame import Frame
from games.review.equity import Matchup
from games.services.errors import RefusedError


@dataclass(eq=False)
class Subscriber:
    send_text: Callable[[str], Awaitable[None]]
    player_id: int | None
    write: Callable[[Frame], None] | None = None
    """A faster way to send, if the server offers one."""
    on_close: Callable[[RefusedError], Awaitable[None]] | None = None
    wants_odds: bool = False
    last_odds: tuple[int, Matchup] | None = None
    is_member: bool = False
    version: int = -1
    """The latest version sent. The socket never gets an older one."""
    seated: Collection[int] = ()
    """The players who had a seat in that version."""
    buffer: deque[Broadcast] | None = None
    """The updates that arrive while the first view is being read."""

    async def send(self, frame: Frame) -> None:
        if self.write:
            self.write(frame)
            return
        # A closing socket may raise any error, which must not keep the frame from other sockets.
        with suppress(Exception):
            await self.send_text(frame.text)

    async def close(self, refusal: RefusedError) -> None:
        on_close, self.on_close = self.on_close, None
        if on_close:
            with suppress(Exception):
                await on_close(refusal)

"""What a table's socket and a tournament's have in common."""

from typing import Any

import orjson
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from games.formats.record import Json
from games.live.dealer.loop import dealer
from games.live.outage import UnavailableError
from games.live.sockets.arrivals import player_id_of
from games.live.updates.frame import DIRECT_WRITER
from games.live.updates.subscriber import Subscriber
from games.services.errors import RefusedError

CLOSE_CODES = {
    "bad_token": 4401,
    "unknown_table": 4404,
    "unknown_tournament": 4404,
    "table_failed": 4500,
    "unavailable": 4503,
}


class Socket(AsyncWebsocketConsumer):  # type: ignore[misc]
    subscriber: Subscriber | None = None

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        try:
            # This replaces Channels' own loop, which makes a task for each message and waits for
            # a shared thread to tidy a database connection that no socket uses.
            while (event := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(event))(event)
        finally:
            if self.subscriber:
                self.on_closed(self.subscriber)

    def on_closed(self, subscriber: Subscriber) -> None:
        raise NotImplementedError

    async def _admit(self) -> Subscriber:
        """Accepts the socket, and finds out whose it is."""
        await self.accept()
        dealer.start()  # `serve` has done this already, but another ASGI server has not
        if not dealer.outage.accepts_sockets:
            raise UnavailableError
        player_id, write = await player_id_of(self._headers()), self.scope.get(DIRECT_WRITER)
        return Subscriber(self.send, player_id, write=write, on_close=self._close_with)

    def _headers(self) -> dict[str, str]:
        raw = self.scope["headers"]
        return {name.decode("latin-1"): value.decode("latin-1") for name, value in raw}

    async def _close_with(self, refusal: RefusedError) -> None:
        await self._send_error(refusal)
        await self.close(CLOSE_CODES[refusal.code])

    async def _send_error(self, refusal: RefusedError) -> None:
        await self._send_json({"type": "error", **refusal.as_dict()})

    async def _send_json(self, message: Json) -> None:
        await self.send(orjson.dumps(message).decode())

"""A table's socket. It holds no game: commands go to the dealer, and updates come from the hub."""

from contextlib import suppress
from functools import partial
from typing import Any

import orjson
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer

from games.formats.record import Json
from games.live.batch import Command, Update
from games.live.dealer import dealer
from games.live.hub import Watcher, hub
from games.live.identity import identify
from games.live.protocol import Ping, parse_message
from games.selectors.table_view import read_view
from games.services import demo
from games.services.errors import RefusedError

CLOSE_CODES = {"bad_token": 4401, "unknown_table": 4404}


class TableConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    player_id: int | None = None

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        self.table_id: str = scope["url_route"]["kwargs"].get("table_id", "")
        self.watcher = Watcher(self.send)
        try:
            await super().__call__(scope, receive, send)
        finally:  # `disconnect` is not called when a consumer fails or is cancelled
            hub.leave(self.table_id, self.watcher)

    async def connect(self) -> None:
        await self.accept()
        dealer.start()  # `serve` has already; another ASGI server has not
        try:
            self.player_id = await database_sync_to_async(identify)(self.scope["headers"])
            # Join first, so that no update can fall between the first view and the next.
            hub.join(self.table_id, self.watcher)
            view = await database_sync_to_async(read_view)(self.table_id)
        except RefusedError as refusal:
            await self._send_error(refusal)
            await self.close(CLOSE_CODES[refusal.code])
            return
        await hub.publish(Update(self.table_id, view), only_to=self.watcher)
        if view["table"]["demo"]:
            with suppress(RefusedError):
                await dealer.submit(Command(self.table_id, demo.wake))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = parse_message(text_data)
            if isinstance(message, Ping):
                await self._send_json({"type": "pong", "watching": hub.count(self.table_id)})
            else:
                step = partial(message.apply, by=self.player_id)
                await dealer.submit(Command(self.table_id, step))
        except RefusedError as refusal:
            await self._send_error(refusal)

    async def _send_error(self, refusal: RefusedError) -> None:
        await self._send_json({"type": "error", **refusal.as_dict()})

    async def _send_json(self, message: Json) -> None:
        await self.send(orjson.dumps(message).decode())

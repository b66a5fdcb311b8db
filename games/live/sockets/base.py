"""What a table's socket and a tournament's have in common."""

import asyncio
from typing import Any

import orjson
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer

from games.formats.record import Json
from games.live.dealer.loop import dealer
from games.live.outage import UnavailableError
from games.live.sockets.arrivals import identity_of
from games.live.sockets.club_sockets import club_sockets
from games.live.sockets.open_devices import open_devices
from games.live.sockets.queries import query
from games.live.updates.frame import DIRECT_WRITER
from games.live.updates.subscriber import Subscriber
from games.models import Table, Tournament
from games.selectors.players.visibility import require_entry
from games.services.errors import NotMemberError, RefusedError

CLOSE_CODES = {
    "bad_token": 4401,
    "not_member": 4403,
    "unknown_table": 4404,
    "unknown_tournament": 4404,
    "table_failed": 4500,
    "unavailable": 4503,
}


class Socket(AsyncWebsocketConsumer):  # type: ignore[misc]
    subscriber: Subscriber | None = None
    _is_turned_away = False
    _device_id: int | None = None
    _closing: asyncio.Task[None] | None = None

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        try:
            # This replaces Channels' own loop, which makes a task for each message and waits for
            # a shared thread to tidy a database connection that no socket uses.
            while (event := await receive())["type"] != "websocket.disconnect":
                if not self._is_turned_away:
                    await getattr(self, get_handler_name(event))(event)
        finally:
            club_sockets.discard(self._shut_out)
            if self._device_id:
                open_devices.remove(self._device_id, self._on_device_dropped)
            if self.subscriber:
                self.on_closed(self.subscriber)
            self.subscriber = None  # it refers to this socket, which can now be freed at once

    def on_closed(self, subscriber: Subscriber) -> None:
        raise NotImplementedError

    async def _admit(self) -> Subscriber:
        """Accepts the socket, and finds out whose it is."""
        await self.accept()
        dealer.start()  # `serve` has done this already, but another ASGI server has not
        if not dealer.outage.accepts_sockets:
            raise UnavailableError
        player_id, self._device_id = await identity_of(self._headers()) or (None, None)
        if self._device_id:
            open_devices.add(self._device_id, self._on_device_dropped)
        write = self.scope.get(DIRECT_WRITER)
        return Subscriber(self.send, player_id, write=write, on_close=self._close_with)

    async def _require_entry(self, closed: Table | Tournament, player_id: int | None) -> None:
        """At a club's table, the socket stays open for as long as its player is a member."""
        await query(lambda: require_entry(closed, player_id))
        if closed.club_id:
            club_sockets.add(self._shut_out, closed.club_id, player_id)

    async def _shut_out(self) -> None:
        """It leaves the updates first, since a client can be slow to answer a close."""
        subscriber, self.subscriber, self._is_turned_away = self.subscriber, None, True
        if subscriber:
            self.on_closed(subscriber)
            await subscriber.close(NotMemberError())

    def _on_device_dropped(self) -> None:
        self._is_turned_away = True
        if self.subscriber and not self._closing:
            dropped = RefusedError("bad_token", "This device has been dropped from its player.")
            self._closing = asyncio.create_task(self.subscriber.close(dropped))

    def _is_on(self, option: str) -> bool:
        return f"{option}=on".encode() in self.scope["query_string"].split(b"&")

    def _headers(self) -> dict[str, str]:
        raw = self.scope["headers"]
        return {name.decode("latin-1"): value.decode("latin-1") for name, value in raw}

    async def _close_with(self, refusal: RefusedError) -> None:
        self._is_turned_away = True  # messages that it has sent already must not be obeyed
        await self._send_error(refusal)
        await self.close(CLOSE_CODES[refusal.code])

    async def _send_error(self, refusal: RefusedError) -> None:
        await self._send_json({"type": "error", **refusal.as_dict()})

    async def _send_json(self, message: Json) -> None:
        await self.send(orjson.dumps(message).decode())

"""A table's socket. It holds no game: commands go to the dealer, and updates come from the hub."""

import asyncio
from functools import partial
from typing import Any

import orjson
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import reverse

from games.formats.record import Json
from games.live.dealer.batch import Command
from games.live.dealer.loop import dealer
from games.live.outage import UnavailableError
from games.live.site_time import site_time
from games.live.sockets.arrivals import current_state, player_id_of
from games.live.sockets.protocol import CommandMessage, Ping, SeatLink, message_in
from games.live.updates.broadcast import Update
from games.live.updates.frame import DIRECT_WRITER
from games.live.updates.hub import hub
from games.live.updates.subscriber import Subscriber
from games.selectors.tables.invite_links import qr_code, site_address
from games.services.errors import RefusedError
from games.services.players.guests import new_token
from games.services.players.seat_links import LINK_MINUTES

CLOSE_CODES = {"bad_token": 4401, "unknown_table": 4404, "table_failed": 4500, "unavailable": 4503}


class TableConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    subscriber: Subscriber | None = None

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        self.table_id: str = scope["url_route"]["kwargs"].get("table_id", "")
        self.scope, self.base_send = scope, send
        try:
            # This replaces Channels' own loop, which makes a task for each message and waits for
            # a shared thread to tidy a database connection that no socket uses.
            while (event := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(event))(event)
        finally:
            if self.subscriber:
                hub.leave(self.table_id, self.subscriber)
                if dealer.relay and not hub.has_sockets_at(self.table_id):
                    dealer.relay.unsubscribe(self.table_id)
                if self.subscriber.is_member:
                    dealer.check_table(self.table_id)

    async def connect(self) -> None:
        await self.accept()
        dealer.start()  # `serve` has done this already, but another ASGI server has not
        try:
            if not dealer.outage.accepts_sockets:
                raise UnavailableError
            self.subscriber = Subscriber(
                self.send,
                await player_id_of(self._headers()),
                write=self.scope.get(DIRECT_WRITER),
                on_close=self._close_with,
                wants_odds=b"odds=on" in self.scope["query_string"].split(b"&"),
            )
            # Join before reading, so that no update can fall between the first view and the next.
            hub.join_buffered(self.table_id, self.subscriber)
            if dealer.relay:
                await dealer.relay.subscribe(self.table_id)
            state = await current_state(self.table_id)
        except RefusedError as refusal:
            await self._close_with(refusal)
            return
        await hub.send_first_view(self.subscriber, Update(state, site_time.now()))
        if dealer.outage.cause:
            await self._send_json(dealer.outage.message)
        if self.subscriber.is_member or state.row.is_demo:
            dealer.check_table(self.table_id)

    async def websocket_receive(self, event: Json) -> None:
        try:
            match message_in(event):
                case RefusedError() as refusal:
                    await self._send_error(refusal)
                case Ping():
                    seated = self.subscriber.seated if self.subscriber else ()
                    counts = hub.head_counts(self.table_id, seated)
                    await self._send_json({"type": "pong", **counts})
                case SeatLink() as message:
                    await self._issue_seat_link(message)
                case message:
                    await self._submit(message)
        except RefusedError as refusal:
            await self._send_error(refusal)

    async def _submit(self, message: CommandMessage, **more: Any) -> None:
        step = partial(message.apply, by=self.subscriber and self.subscriber.player_id, **more)
        await dealer.submit(Command(self.table_id, step))
        if message.id is not None:
            await self._send_json({"type": "done", "id": message.id})

    async def _issue_seat_link(self, message: SeatLink) -> None:
        """Only this socket gets the token. It follows a # in the URL, so no server logs it."""
        token = new_token()
        await self._submit(message, token=token)
        site = site_address(self._headers().get("host", ""))
        url = f"{site.origin}{reverse('table', args=[self.table_id])}#seat={token}"
        link = {"token": token, "url": url, "qr": await asyncio.to_thread(qr_code, url)}
        await self._send_json(
            {"type": "seat_link", **link, "reach": site.reach, "minutes": LINK_MINUTES}
        )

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

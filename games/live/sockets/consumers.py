"""A table's socket. It holds no game: commands go to the dealer, and updates come from the hub."""

import asyncio
from functools import partial
from typing import Any

import orjson
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import reverse

from games.formats.record import Json
from games.live.dealer.batch import Command, Update
from games.live.dealer.loop import dealer
from games.live.outage import UnavailableError
from games.live.site_time import site_time
from games.live.sockets.first_view import current_state, who_is_at
from games.live.sockets.protocol import CommandMessage, Ping, SeatLink, parse_message
from games.live.updates.frame import DIRECT_WRITER
from games.live.updates.hub import hub
from games.live.updates.subscriber import Subscriber
from games.selectors.tables.invite_links import qr_code, site_address
from games.services.errors import DATABASE_TROUBLE, RefusedError
from games.services.players.guests import new_token
from games.services.players.seat_links import LINK_MINUTES
from games.services.tables.state import TableState

CLOSE_CODES = {"bad_token": 4401, "unknown_table": 4404, "table_failed": 4500, "unavailable": 4503}


class TableConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    watcher: Subscriber | None = None

    async def __call__(self, scope: Json, receive: Any, send: Any) -> None:
        self.table_id: str = scope["url_route"]["kwargs"].get("table_id", "")
        self.scope, self.base_send = scope, send
        try:
            # Channels' own loop makes a task for each message, and queues for a thread to tidy a
            # database connection that no socket uses.
            while (message := await receive())["type"] != "websocket.disconnect":
                await getattr(self, get_handler_name(message))(message)
        finally:
            if self.watcher:
                hub.leave(self.table_id, self.watcher)
                if dealer.relay and not hub.has_sockets_at(self.table_id):
                    dealer.relay.unfollow(self.table_id)
                self._tell_dealer_who_is_here()

    async def connect(self) -> None:
        await self.accept()
        dealer.start()  # `serve` has already; another ASGI server has not
        try:
            watcher, state = await self._join()
        except RefusedError as refusal:
            await self._turn_away(refusal)
            return
        await hub.send_first_view(watcher, Update(state, site_time.now()))
        if dealer.outage.cause:
            await self._send_json(dealer.outage.message)
        if state.row.is_demo:
            dealer.look_at(self.table_id)
        self._tell_dealer_who_is_here()

    async def _join(self) -> tuple[Subscriber, TableState]:
        if not dealer.outage.takes_sockets:
            raise UnavailableError
        try:
            player_id = await who_is_at(self._headers())
            # Join first, so that no update can fall between the first view and the next.
            wants_odds = b"odds=on" in self.scope["query_string"].split(b"&")
            self.watcher = Subscriber(
                self.send,
                player_id,
                write=self.scope.get(DIRECT_WRITER),
                wants_odds=wants_odds,
                turn_away=self._turn_away,
            )
            hub.join_buffered(self.table_id, self.watcher)
            if dealer.relay:
                await dealer.relay.follow(self.table_id)
            return self.watcher, await current_state(self.table_id)
        except DATABASE_TROUBLE:
            raise UnavailableError from None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            message = parse_message(text_data)
            if isinstance(message, Ping):
                await self._send_json({"type": "pong", "watching": hub.count(self.table_id)})
            elif isinstance(message, SeatLink):
                await self._issue_seat_link(message)
            else:
                await self._submit(message)
        except RefusedError as refusal:
            await self._send_error(refusal)

    async def _submit(self, order: CommandMessage, **more: Any) -> None:
        step = partial(order.apply, by=self.watcher and self.watcher.player_id, **more)
        await dealer.submit(Command(self.table_id, step))
        if order.id is not None:
            await self._send_json({"type": "done", "id": order.id})

    async def _issue_seat_link(self, order: SeatLink) -> None:
        """The token goes to this socket alone. After a #, no browser sends it to a log."""
        token = new_token()
        await self._submit(order, token=token)
        site = site_address(self._headers().get("host", ""))
        url = f"{site.origin}{reverse('table', args=[self.table_id])}#seat={token}"
        link = {"token": token, "url": url, "qr": await asyncio.to_thread(qr_code, url)}
        await self._send_json(
            {"type": "seat_link", **link, "reach": site.reach, "minutes": LINK_MINUTES}
        )

    def _tell_dealer_who_is_here(self) -> None:
        if self.watcher and self.watcher.is_member:
            dealer.look_at(self.table_id)

    def _headers(self) -> dict[str, str]:
        raw = self.scope["headers"]
        return {name.decode("latin-1"): value.decode("latin-1") for name, value in raw}

    async def _turn_away(self, refusal: RefusedError) -> None:
        await self._send_error(refusal)
        await self.close(CLOSE_CODES[refusal.code])

    async def _send_error(self, refusal: RefusedError) -> None:
        await self._send_json({"type": "error", **refusal.as_dict()})

    async def _send_json(self, message: Json) -> None:
        await self.send(orjson.dumps(message).decode())

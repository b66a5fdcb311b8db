"""A table's socket. It holds no game: commands go to the dealer, and updates come from the hub."""

import asyncio
from functools import partial
from typing import Any

from django.urls import reverse

from games.formats.record import Json
from games.live.dealer.batch import Command
from games.live.dealer.loop import dealer
from games.live.site_time import site_time
from games.live.sockets.arrivals import current_state
from games.live.sockets.base import Socket
from games.live.sockets.protocol import Act, CommandMessage, Ping, SeatLink, message_in
from games.live.updates.broadcast import Update
from games.live.updates.hub import hub
from games.live.updates.subscriber import Subscriber
from games.selectors.players.visibility import is_closed
from games.selectors.tables.invite_links import qr_code, site_address
from games.services.errors import RefusedError
from games.services.players.guests import new_token
from games.services.players.seat_links import LINK_MINUTES


class TableConsumer(Socket):
    @property
    def table_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"].get("table_id", ""))

    def on_closed(self, subscriber: Subscriber) -> None:
        hub.leave(self.table_id, subscriber)
        if dealer.relay and not hub.has_sockets_at(self.table_id):
            dealer.relay.unsubscribe(self.table_id)
        if subscriber.is_member:
            dealer.check_table(self.table_id)

    async def connect(self) -> None:
        try:
            self.subscriber = await self._admit()
            self.subscriber.wants_odds = self._is_on("odds")
            # Join before reading, so that no update can fall between the first view and the next.
            hub.join_buffered(self.table_id, self.subscriber)
            if dealer.relay:
                await dealer.relay.subscribe(self.table_id)
            state = await current_state(self.table_id)
            if is_closed(state.row):
                await self._require_entry(state.row, self.subscriber.player_id)
        except RefusedError as refusal:
            await self._close_with(refusal)
            return
        await hub.send_first_view(self.subscriber, Update(state, site_time.now()))
        if dealer.outage.cause:
            await self._send_json(dealer.outage.message)
        if (self.subscriber and self.subscriber.is_member) or state.row.is_demo:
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
        by = self.subscriber and self.subscriber.player_id
        run = partial(dealer.submit, Command(self.table_id, partial(message.apply, by=by, **more)))
        if dealer.forwarder and isinstance(message, Act):
            await dealer.forwarder.submit(self.table_id, message.arguments() | {"by": by}, run)
        else:
            await run()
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

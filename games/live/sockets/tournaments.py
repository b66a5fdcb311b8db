"""A tournament's socket, and its messages. docs/reference/tournaments.md describes them."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from games.formats.record import Json
from games.live.dealer.loop import dealer
from games.live.dealer.tournaments import Order
from games.live.sockets.base import Socket
from games.live.sockets.protocol import Ping, ServiceMessage, parse
from games.live.sockets.queries import query
from games.live.updates.subscriber import Subscriber
from games.live.updates.tournament_feed import TournamentFeed
from games.selectors.players.visibility import closed_game
from games.services.errors import RefusedError
from games.services.tournaments import entries, hosting, talk
from games.services.tournaments.director import Step

SERVICES: dict[str, Callable[..., None]] = {
    "enter": entries.enter,
    "withdraw": entries.withdraw,
    "deal": talk.agree_to_deal,
    "chat": talk.say,
    "start": hosting.start,
    "pause": hosting.pause,
    "resume": hosting.resume,
    "end": hosting.end,
    "add_time": hosting.add_time,
    "skip_level": hosting.skip_level,
    "break": hosting.call_break,
    "approve": entries.approve,
    "remove": entries.remove,
    "mute": talk.mute,
}

RowId = Annotated[int, Field(ge=0, lt=2**63)]


class OrderMessage(ServiceMessage):
    def step(self, by: int | None) -> Step:
        """A field that was left out takes the service's default."""
        given = {name: each for name, each in self.arguments().items() if each is not None}
        return partial(SERVICES[self.type], by=by, **given)


class Plain(OrderMessage):
    type: Literal["withdraw", "start", "pause", "resume", "end"]


class Enter(OrderMessage):
    type: Literal["enter"]
    name: str | None = None
    bot: bool = False


class Deal(OrderMessage):
    type: Literal["deal"]
    on: bool = True


class Chat(OrderMessage):
    type: Literal["chat"]
    text: str


class Timed(OrderMessage):
    type: Literal["add_time", "break"]
    seconds: Annotated[float, Field(allow_inf_nan=False)] | None = None


class SkipLevel(OrderMessage):
    type: Literal["skip_level"]
    level: int | None = None


class Approve(OrderMessage):
    type: Literal["approve"]
    request: RowId
    on: bool = True


class Remove(OrderMessage):
    type: Literal["remove"]
    player: RowId


class Mute(OrderMessage):
    type: Literal["mute"]
    player: RowId
    on: bool = True


Message = Ping | Plain | Enter | Deal | Chat | Timed | SkipLevel | Approve | Remove | Mute
MESSAGES: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


class TournamentConsumer(Socket):
    @property
    def tournament_id(self) -> str:
        return str(self.scope["url_route"]["kwargs"]["tournament_id"])

    async def connect(self) -> None:
        try:
            subscriber = await self._admit()
            if closed := await query(lambda: closed_game(tournament_id=self.tournament_id)):
                await self._require_entry(closed, subscriber.player_id)
        except RefusedError as refusal:
            await self._close_with(refusal)
        else:
            self.subscriber = subscriber
            is_brief = self._is_on("brief")
            await TournamentFeed.join(
                self.tournament_id, subscriber, dealer.outage, is_brief=is_brief
            )

    def on_closed(self, subscriber: Subscriber) -> None:
        TournamentFeed.leave(self.tournament_id, subscriber)

    async def websocket_receive(self, event: Json) -> None:
        if self.subscriber is None:  # it was turned away, and is closing
            return
        try:
            message = parse(event.get("text"), MESSAGES)
            if isinstance(message, Ping):
                await self._send_json({"type": "pong"})
                return
            step = message.step(by=self.subscriber.player_id)
            await dealer.submit_order(Order(self.tournament_id, step))
            if message.id is not None:
                await self._send_json({"type": "done", "id": message.id})
        except RefusedError as refusal:
            await self._send_error(refusal)

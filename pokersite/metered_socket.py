"""Stands between a socket and its consumer, and counts the messages that come in."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

import orjson

from games import limits
from pokersite.allowance import Allowance
from pokersite.bucket import Bucket

TOO_MUCH = 4429

Event = Any  # of ASGI

# The table sets the pace of these, however fast that is, so they count only if they are refused.
_MOVES = ("act", "rebuy")
_ERROR = '{"type":"error"'


class MeteredSocket:
    def __init__(
        self,
        allowance: Allowance,
        receive: Callable[[], Awaitable[Event]],
        send: Callable[[Event], Awaitable[None]],
    ) -> None:
        self._allowance, self._receive, self._send = allowance, receive, send
        self._messages = Bucket(limits.MESSAGES)
        self._refusals = Bucket(limits.REFUSED_MESSAGES)
        self._connect: Event | None = None
        self._is_opening = False
        self._paid_for_move: list[tuple[Bucket, int]] = []

    async def accept(self) -> None:
        self._connect = await self._receive()
        await self._send({"type": "websocket.accept"})

    async def turn_away(self, cause: str) -> None:
        await self._send_error("too_many", f"{cause} Try again in {limits.RETRY_SECONDS} seconds.")
        await self._send({"type": "websocket.close", "code": TOO_MUCH})

    @asynccontextmanager
    async def in_its_turn(self) -> AsyncIterator[None]:
        """All sockets' first views are read on one thread, where no client may fill the queue."""
        await self._allowance.opening_places.acquire()
        self._is_opening = True
        try:
            yield
        finally:
            self._finish_opening()

    async def send(self, event: Event) -> None:
        if self._is_opening:
            if event["type"] == "websocket.accept":
                return
            self._finish_opening()
        if self._paid_for_move and event.get("text", "").startswith(_ERROR):
            self._paid_for_move = []
        await self._send(event)

    async def receive(self) -> Event:
        """The consumer asks for a message only when it has answered the last."""
        if connect := self._connect:
            self._connect = None
            return connect
        while self._paid_for_move:
            bucket, tokens = self._paid_for_move.pop()
            bucket.give_back(tokens)
        while (event := await self._receive())["type"] == "websocket.receive":
            if self._pay_for(_type_of(event.get("text"))):
                break
            if not self._refusals.take():
                await self.turn_away("This socket went on sending too fast.")
                return {"type": "websocket.disconnect", "code": TOO_MUCH}
            most = f"A socket sends at most {limits.MESSAGES.a_second} messages a second."
            await self._send_error("too_fast", f"{most} This one was ignored.")
        return event

    def _pay_for(self, message_type: object) -> bool:
        """A client that has spent its share pays more on each socket, so quiet ones play on."""
        shared = self._allowance.messages
        has_share = message_type == "ping" or shared.take()  # a ping costs the dealer nothing
        cost = 1 if has_share else limits.CROWDED_MESSAGE_COST
        if not self._messages.take(cost):
            return False
        if message_type in _MOVES:
            self._paid_for_move = [(self._messages, cost), (shared, int(has_share))]
        return True

    def _finish_opening(self) -> None:
        if self._is_opening:
            self._is_opening = False
            self._allowance.opening_places.release()

    async def _send_error(self, code: str, message: str) -> None:
        error = orjson.dumps({"type": "error", "code": code, "message": message})
        await self._send({"type": "websocket.send", "text": error.decode()})


def _type_of(text: str | None) -> object:
    if text is None or len(text) > limits.MESSAGE_CHARACTERS:
        return None
    try:
        return orjson.loads(text)["type"]
    except (ValueError, TypeError, KeyError):
        return None

"""Stands between a socket and its consumer, and applies the rate limits to each message.

Messages are counted as they arrive, and then queued. If they were counted only as the consumer
took them, a busy server would never see a flood, and would go on running its commands.
"""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any

import orjson
from asgiref.typing import ASGI3Application

from games import limits
from games.live.sockets.protocol import Act, Ping, Rebuy, message_in
from pokersite.guard.allowance import Allowance
from pokersite.guard.bucket import Bucket

TOO_MUCH = 4429

Event = Any  # an ASGI event
Charges = list[tuple[Bucket, int]]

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
        self._queue: asyncio.Queue[tuple[Event, Charges]] = asyncio.Queue()
        self._refund: Charges = []
        self._was_move_refused = False
        self._slot: asyncio.Semaphore | None = None

    async def accept(self) -> None:
        self._queue.put_nowait((await self._receive(), []))
        await self._send({"type": "websocket.accept"})

    async def turn_away(self, cause: str) -> None:
        await self._send_error("too_many", f"{cause} Try again in {limits.RETRY_SECONDS} seconds.")
        await self._send({"type": "websocket.close", "code": TOO_MUCH})

    async def serve(self, consumer: ASGI3Application, scope: Any) -> None:
        reader = asyncio.create_task(self._read_messages())
        try:
            await consumer(scope, self._next_event, self._forward)
        finally:
            reader.cancel()
            self._release_slot()

    async def _read_messages(self) -> None:
        while (event := await self._receive())["type"] == "websocket.receive":
            # One character over the limit is enough to be refused, so no more is kept in memory.
            part = "bytes" if event.get("text") is None else "text"
            event = event | {part: event[part][: limits.MESSAGE_CHARACTERS + 1]}
            if charges := self._charge_for(event):
                self._queue.put_nowait((event, charges))
            elif self._refusals.take():
                await self._send_error("too_fast", "Too many messages. This one was ignored.")
            else:
                while not self._queue.empty():
                    self._queue.get_nowait()
                await self.turn_away("This socket went on sending too fast.")
                event = {"type": "websocket.disconnect", "code": TOO_MUCH}
                break
        self._queue.put_nowait((event, []))

    def _charge_for(self, event: Event) -> Charges | None:
        """Takes the tokens for a message, or returns None if it is over a limit."""
        own, shared = self._messages, self._allowance.messages
        if self._queue.qsize() > limits.MESSAGES.at_once or not own.take():
            return None
        if isinstance(message_in(event), Ping):
            return [(own, 1)]
        if shared.take():
            return [(own, 1), (shared, 1)]
        # With the client's bucket empty, a message costs its socket more, so only floods stop.
        cost = limits.CROWDED_MESSAGE_COST
        return [(own, cost)] if own.take(cost - 1) else None

    async def _next_event(self) -> Event:
        """The consumer calls this only when it has finished with the previous event."""
        self._release_slot()
        while self._refund:
            bucket, tokens = self._refund.pop()
            bucket.give_back(tokens)
            self._was_move_refused = False
        event, charges = await self._queue.get()
        # First views share one thread, and commands one dealer, so a client gets few slots in each.
        if event["type"] == "websocket.connect":
            await self._take_slot(self._allowance.opening_places)
        elif charges and not isinstance(message := message_in(event), Ping):
            # Moves are limited by turns already, so an accepted move gets its tokens back.
            self._refund = charges if isinstance(message, Act | Rebuy) else []
            if self._was_move_refused or not self._refund:
                await self._take_slot(self._allowance.command_places)
        return event

    async def _forward(self, event: Event) -> None:
        if self._refund and event.get("text", "").startswith(_ERROR):
            self._refund, self._was_move_refused = [], True
        if event["type"] != "websocket.accept":  # `accept` has sent that already
            await self._send(event)

    async def _take_slot(self, slots: asyncio.Semaphore) -> None:
        await slots.acquire()
        self._slot = slots

    def _release_slot(self) -> None:
        if self._slot:
            self._slot.release()
            self._slot = None

    async def _send_error(self, code: str, message: str) -> None:
        error = orjson.dumps({"type": "error", "code": code, "message": message})
        await self._send({"type": "websocket.send", "text": error.decode()})

"""Stands between a socket and its consumer, and counts messages as they arrive."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import orjson
from asgiref.typing import ASGI3Application

from games import limits
from pokersite.guard.allowance import Allowance
from pokersite.guard.bucket import Bucket

TOO_MUCH = 4429

Event = Any  # of ASGI

# The table sets the pace of these, however fast that is, so they count only if they are refused.
_MOVES = ("act", "rebuy")
_ERROR = '{"type":"error"'


@dataclass
class _Arrival:
    event: Event
    is_command: bool = False
    refund: list[tuple[Bucket, int]] = field(default_factory=list)
    """What a move has cost."""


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
        self._waiting: asyncio.Queue[_Arrival] = asyncio.Queue()
        self._refund: list[tuple[Bucket, int]] = []
        self._was_move_refused = False
        self._place: asyncio.Semaphore | None = None

    async def accept(self) -> None:
        self._waiting.put_nowait(_Arrival(await self._receive()))
        await self._send({"type": "websocket.accept"})

    async def turn_away(self, cause: str) -> None:
        await self._send_error("too_many", f"{cause} Try again in {limits.RETRY_SECONDS} seconds.")
        await self._send({"type": "websocket.close", "code": TOO_MUCH})

    async def serve(self, consumer: ASGI3Application, scope: Any) -> None:
        counting = asyncio.create_task(self._count_arrivals())
        try:
            await consumer(scope, self._hand_over, self._pass_on)
        finally:
            counting.cancel()
            self._give_up_place()

    async def _count_arrivals(self) -> None:
        while (event := await self._receive())["type"] == "websocket.receive":
            if arrival := self._paid_for(event):
                self._waiting.put_nowait(arrival)
            elif self._refusals.take():
                await self._send_error("too_fast", "Too many messages. This one was ignored.")
            else:
                while not self._waiting.empty():
                    self._waiting.get_nowait()
                await self.turn_away("This socket went on sending too fast.")
                event = {"type": "websocket.disconnect", "code": TOO_MUCH}
                break
        self._waiting.put_nowait(_Arrival(event))

    def _paid_for(self, event: Event) -> _Arrival | None:
        """A client that has spent its share pays more on each socket, so quiet ones play on."""
        # This much is enough for the consumer to refuse, and no more need wait in memory.
        part = "bytes" if event.get("text") is None else "text"
        content = event[part][: limits.MESSAGE_CHARACTERS + 1]
        kind, shared = _type_of(content), self._allowance.messages
        if self._waiting.qsize() > limits.MESSAGES.at_once or not self._messages.take():
            return None
        arrival = _Arrival(event | {part: content}, is_command=kind != "ping")
        costs = [(self._messages, 1)]
        if arrival.is_command:
            if shared.take():
                costs.append((shared, 1))
            elif self._messages.take(surcharge := limits.CROWDED_MESSAGE_COST - 1):
                costs.append((self._messages, surcharge))
            else:
                return None
        arrival.refund = costs if kind in _MOVES else []
        return arrival

    async def _hand_over(self) -> Event:
        """The consumer asks for the next event only when it has dealt with the last."""
        self._give_up_place()
        while self._refund:
            bucket, tokens = self._refund.pop()
            bucket.give_back(tokens)
            self._was_move_refused = False
        arrival = await self._waiting.get()
        # All sockets share one thread for first views, and one dealer. No client may fill either.
        if arrival.event["type"] == "websocket.connect":
            await self._take_place(self._allowance.opening_places)
        elif arrival.is_command and (self._was_move_refused or not arrival.refund):
            await self._take_place(self._allowance.command_places)
        self._refund = arrival.refund
        return arrival.event

    async def _pass_on(self, event: Event) -> None:
        if self._refund and event.get("text", "").startswith(_ERROR):
            self._refund, self._was_move_refused = [], True
        if event["type"] != "websocket.accept":  # that is done already
            await self._send(event)

    async def _take_place(self, places: asyncio.Semaphore) -> None:
        await places.acquire()
        self._place = places

    def _give_up_place(self) -> None:
        if self._place:
            self._place.release()
            self._place = None

    async def _send_error(self, code: str, message: str) -> None:
        error = orjson.dumps({"type": "error", "code": code, "message": message})
        await self._send({"type": "websocket.send", "text": error.decode()})


def _type_of(content: str | bytes) -> object:
    try:
        return orjson.loads(content)["type"]
    except (ValueError, TypeError, KeyError):
        return None

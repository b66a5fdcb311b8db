"""ASGI applications with no poker in them, to run on Daphne beside `serve`."""

import gc
import os
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


async def echo(scope: Message, receive: Receive, send: Send) -> None:
    while (message := await receive())["type"] != "websocket.disconnect":
        if message["type"] == "websocket.connect":
            await send({"type": "websocket.accept"})
        else:
            await send({"type": "websocket.send", "text": message["text"]})


_everybody: set[Send] = set()


async def broadcast(scope: Message, receive: Receive, send: Send) -> None:
    """Sends what any socket says to all of them."""
    while (message := await receive())["type"] != "websocket.disconnect":
        if message["type"] == "websocket.connect":
            await send({"type": "websocket.accept"})
            _everybody.add(send)
        else:
            same = {"type": "websocket.send", "text": message["text"]}
            for each in _everybody:
                await each(same)
    _everybody.discard(send)


_tables: defaultdict[str, list[Send]] = defaultdict(list)


async def tables(scope: Message, receive: Receive, send: Send) -> None:
    """Answers a number with a frame of that length to each socket on the same path."""
    table = _tables[scope["path"]]
    while (message := await receive())["type"] != "websocket.disconnect":
        if message["type"] == "websocket.connect":
            await send({"type": "websocket.accept"})
            table.append(send)
        else:
            same = {"type": "websocket.send", "text": "x" * int(message["text"])}
            for each in table:
                await each(same)


class GroupConsumer(AsyncWebsocketConsumer):  # type: ignore[misc]
    """The same, the way that Channels teaches it, but with no JSON to decode or encode."""

    async def connect(self) -> None:
        await self.channel_layer.group_add("table", self.channel_name)
        await self.accept()

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard("table", self.channel_name)

    async def receive(self, text_data: str) -> None:
        await self.channel_layer.group_send("table", {"type": "update", "text": text_data})

    async def update(self, event: Message) -> None:
        await self.send(event["text"])


def _channel_layer() -> Message:
    if url := os.environ.get("LAYER_URL"):
        # With its defaults it closes idle sockets, and runs out of connections.
        hosts = [{"address": url, "socket_timeout": None, "max_connections": 2_000}]
        return {"BACKEND": "channels_redis.core.RedisChannelLayer", "CONFIG": {"hosts": hosts}}
    return {"BACKEND": "channels.layers.InMemoryChannelLayer"}


settings.configure(CHANNEL_LAYERS={"default": _channel_layer()})
group_send = GroupConsumer.as_asgi()

# They get as much help from the garbage collector as `serve` does.
gc.set_threshold(20_000)
gc.freeze()

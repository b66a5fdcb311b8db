"""Carries updates between servers, over one Redis channel for each table.

Each server also has a channel of its own, for the actions that are forwarded to it.
Redis stores nothing, so catch_up.py reads any lost update from the database.
"""

import asyncio
import logging
import math
import secrets
import struct
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from time import monotonic
from typing import TYPE_CHECKING, NamedTuple

from django.db import connection

from games.live.outage import Outage
from games.live.updates.broadcast import OwnBroadcast, RelayedBroadcast
from games.live.updates.hub import Hub

if TYPE_CHECKING:
    from redis.asyncio.client import PubSub

logger = logging.getLogger(__name__)

MAX_OUTBOX = 2000
SECONDS_TO_SUBSCRIBE = 0.5
SECONDS_BETWEEN_TRIES = 0.5
SECONDS_BETWEEN_PINGS = 1
SECONDS_OF_SILENCE = 5
# By this long after a socket joins a table, the heartbeats have told every server.
SECONDS_TO_BE_COUNTED = 5

_ID_BYTES = 8
_UPDATE_HEADER = struct.Struct(f"!{_ID_BYTES}sd")  # its sender, and the table's next deadline


class RemoteStep(NamedTuple):
    server: bytes
    version: int
    due_at: float
    """The table's deadline after the step, in seconds since 1970, or 0 if it has none."""


class _Outgoing(NamedTuple):
    channel: str
    data: bytes
    if_unheard: Callable[[], None] | None = None


class Relay:
    def __init__(self, url: str, hub: Hub, outage: Outage) -> None:
        self.is_down = False
        self.remote_steps: dict[str, RemoteStep] = {}
        """The last step of each table that is open here, if another server took it."""
        self.on_message: Callable[[bytes, bytes], None] = lambda server, data: None
        self._url, self._hub, self._outage = url, hub, outage
        self._other_was_healthy_at = -math.inf
        # Pub/sub ignores Redis's database number, and a copy of a site has the same table ids.
        self._prefix = f"pokersite:{connection.settings_dict['NAME']}:"
        self._sender_id = secrets.token_bytes(_ID_BYTES)
        self._outbox: deque[_Outgoing] = deque(maxlen=MAX_OUTBOX)
        self._outbox_filled = asyncio.Event()
        self._subscriptions: dict[str, asyncio.Event] = {}
        """Each table's event is set once Redis has confirmed the subscription."""
        self._subscriptions_changed = asyncio.Event()
        self._last_joined_at: dict[str, float] = {}
        """When each table was opened here, or a socket last joined it on another server."""
        self._unsent: dict[str, tuple[OwnBroadcast, datetime | None]] = {}
        """The last update of each table that was open only here, for a server that is joining."""

    @property
    def may_others_play(self) -> bool:
        """True if another server has just reported no outage, or if Redis is down."""
        return self.is_down or monotonic() < self._other_was_healthy_at + 2 * SECONDS_BETWEEN_PINGS

    def send(self, broadcast: OwnBroadcast, due_at: datetime | None) -> None:
        """Returns at once, so that no table waits for Redis."""
        table_id = broadcast.table_id
        self.remote_steps.pop(table_id, None)
        self._unsent.pop(table_id, None)
        if self._is_open_only_here(table_id):
            self._unsent[table_id] = broadcast, due_at
        else:
            header = _UPDATE_HEADER.pack(self._sender_id, due_at.timestamp() if due_at else 0)
            self._queue(_Outgoing(self._prefix + table_id, header + broadcast.pack()))

    def post(
        self, server: bytes, data: bytes, if_unheard: Callable[[], None] | None = None
    ) -> None:
        """Calls that server's `on_message`, after it has had the updates that were sent before."""
        self._queue(_Outgoing(self._channel_of(server), self._sender_id + data, if_unheard))

    async def subscribe(self, table_id: str) -> None:
        """Returns once the table's updates will arrive, or when that takes too long."""
        if table_id not in self._subscriptions:
            self._subscriptions[table_id] = asyncio.Event()
            self._note_joining(table_id)
            self._subscriptions_changed.set()
        if not self.is_down:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._subscriptions[table_id].wait(), SECONDS_TO_SUBSCRIBE)
        self._queue(_Outgoing(self._prefix + table_id, self._sender_id))  # says that it has joined

    def unsubscribe(self, table_id: str) -> None:
        for by_table in self._subscriptions, self._last_joined_at, self._unsent, self.remote_steps:
            by_table.pop(table_id, None)
        self._subscriptions_changed.set()

    async def run(self) -> None:
        while True:
            try:
                await self._run_while_connected()
            except* Exception as errors:
                if not self.is_down:
                    cause = type(errors.exceptions[0]).__name__
                    logger.warning("Redis is lost (%s), so updates will be late", cause)
                self.is_down = True
                self._outbox.clear()
                self.remote_steps.clear()
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    def _is_open_only_here(self, table_id: str) -> bool:
        counted_at = self._last_joined_at.get(table_id, math.inf) + SECONDS_TO_BE_COUNTED
        return monotonic() > counted_at and not self._hub.has_remote_sockets_at(table_id)

    def _note_joining(self, table_id: str) -> None:
        """The newcomer may have read its first view just before the last step, so that is sent."""
        self._last_joined_at[table_id] = monotonic()
        if unsent := self._unsent.get(table_id):
            self.send(*unsent)

    def _channel_of(self, server: bytes) -> str:
        return f"{self._prefix}@{server.hex()}"

    def _queue(self, message: _Outgoing) -> None:
        if not self.is_down:
            self._outbox.append(message)
            self._outbox_filled.set()

    async def _run_while_connected(self) -> None:
        from redis.asyncio import Redis  # only the `cluster` extra has it

        redis = Redis.from_url(
            self._url, socket_timeout=SECONDS_OF_SILENCE, socket_connect_timeout=SECONDS_OF_SILENCE
        )
        async with redis, redis.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
            await pubsub.subscribe(self._prefix, self._channel_of(self._sender_id))
            if self.is_down:
                logger.warning("Redis is back")
            self.is_down = False
            tasks.create_task(self._keep_subscribed(pubsub))
            tasks.create_task(self._receive(pubsub))
            tasks.create_task(self._publish_outbox())
            # Pings expose a dead connection. An empty ping means that this server has an outage.
            while True:
                self._queue(_Outgoing(self._prefix, b"" if self._outage.cause else self._sender_id))
                await asyncio.sleep(SECONDS_BETWEEN_PINGS)

    async def _keep_subscribed(self, pubsub: "PubSub") -> None:
        subscribed: set[str] = set()
        while True:
            self._subscriptions_changed.clear()
            wanted = set(self._subscriptions)
            unconfirmed = {each for each in wanted if not self._subscriptions[each].is_set()}
            if new := (wanted - subscribed) | unconfirmed:
                await pubsub.subscribe(*(self._prefix + each for each in new))
            if old := subscribed - wanted:
                await pubsub.unsubscribe(*(self._prefix + each for each in old))
            subscribed = wanted
            await self._subscriptions_changed.wait()

    async def _receive(self, pubsub: "PubSub") -> None:
        while message := await pubsub.get_message(timeout=SECONDS_OF_SILENCE):
            topic, data = message["channel"].decode().removeprefix(self._prefix), message["data"]
            if message["type"] == "subscribe" and topic in self._subscriptions:
                self._subscriptions[topic].set()
            elif message["type"] != "message" or data[:_ID_BYTES] in (b"", self._sender_id):
                continue
            elif topic in self._subscriptions and len(data) == _ID_BYTES:
                self._note_joining(topic)
            elif topic in self._subscriptions:
                await self._deliver(data)
            elif topic.startswith("@"):
                self.on_message(data[:_ID_BYTES], data[_ID_BYTES:])
            elif not topic:
                self._other_was_healthy_at = monotonic()
        raise TimeoutError

    async def _deliver(self, data: bytes) -> None:
        server, due_at = _UPDATE_HEADER.unpack_from(data)
        broadcast = RelayedBroadcast(data[_UPDATE_HEADER.size :])
        self.remote_steps[broadcast.table_id] = RemoteStep(server, broadcast.version, due_at)
        await self._hub.deliver(broadcast)

    async def _publish_outbox(self) -> None:
        """Uses a bare connection, since a pipeline takes three times the CPU."""
        from redis.asyncio import ConnectionPool

        pool = ConnectionPool.from_url(self._url, socket_timeout=None)
        line = pool.make_connection()  # type: ignore[no-untyped-call]
        try:
            while True:
                await self._outbox_filled.wait()
                await asyncio.sleep(0)  # a batch's answers come just after its updates
                self._outbox_filled.clear()
                messages = [self._outbox.popleft() for _ in range(len(self._outbox))]
                commands = [("PUBLISH", each.channel, each.data) for each in messages]
                async with asyncio.timeout(SECONDS_OF_SILENCE):
                    await line.send_packed_command(line.pack_commands(commands))
                    for message in messages:
                        if not await line.read_response() and message.if_unheard:
                            message.if_unheard()
        finally:
            await line.disconnect(nowait=True)

"""Carries updates between servers, over one Redis channel for each table.

Redis stores nothing, so catch_up.py reads any lost update from the database.
"""

import asyncio
import logging
import math
import secrets
from collections import deque
from contextlib import suppress
from time import monotonic
from typing import TYPE_CHECKING

from django.db import connection

from games.live.outage import Outage
from games.live.updates.broadcast import Broadcast
from games.live.updates.hub import Hub

if TYPE_CHECKING:
    from redis.asyncio.client import PubSub, Redis

logger = logging.getLogger(__name__)

MAX_OUTBOX = 2000
SECONDS_TO_SUBSCRIBE = 0.5
SECONDS_BETWEEN_TRIES = 0.5
SECONDS_BETWEEN_PINGS = 1
SECONDS_OF_SILENCE = 5


class Relay:
    def __init__(self, url: str, hub: Hub, outage: Outage) -> None:
        self.is_down = False
        self._url, self._hub, self._outage = url, hub, outage
        self._other_was_healthy_at = -math.inf
        # Pub/sub ignores Redis's database number, and a copy of a site has the same table ids.
        self._prefix = f"pokersite:{connection.settings_dict['NAME']}:"
        self._sender_id = secrets.token_bytes(8)
        self._outbox: deque[Broadcast] = deque(maxlen=MAX_OUTBOX)
        self._outbox_filled = asyncio.Event()
        self._subscriptions: dict[str, asyncio.Event] = {}
        """Each table's event is set once Redis has confirmed the subscription."""
        self._subscriptions_changed = asyncio.Event()

    @property
    def may_others_play(self) -> bool:
        """True if another server has just reported no outage, or if Redis is down."""
        return self.is_down or monotonic() < self._other_was_healthy_at + 2 * SECONDS_BETWEEN_PINGS

    def send(self, broadcast: Broadcast) -> None:
        """Returns at once, so that no table waits for Redis."""
        if not self.is_down:
            self._outbox.append(broadcast)
            self._outbox_filled.set()

    async def subscribe(self, table_id: str) -> None:
        """Returns once the table's updates will arrive, or when that takes too long."""
        if table_id not in self._subscriptions:
            self._subscriptions[table_id] = asyncio.Event()
            self._subscriptions_changed.set()
        if not self.is_down:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._subscriptions[table_id].wait(), SECONDS_TO_SUBSCRIBE)

    def unsubscribe(self, table_id: str) -> None:
        self._subscriptions.pop(table_id, None)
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
            await asyncio.sleep(SECONDS_BETWEEN_TRIES)

    async def _run_while_connected(self) -> None:
        from redis.asyncio import Redis  # only the `cluster` extra has it

        redis = Redis.from_url(
            self._url, socket_timeout=SECONDS_OF_SILENCE, socket_connect_timeout=SECONDS_OF_SILENCE
        )
        async with redis, redis.pubsub() as pubsub, asyncio.TaskGroup() as tasks:
            await pubsub.subscribe(self._prefix)
            if self.is_down:
                logger.warning("Redis is back")
            self.is_down = False
            tasks.create_task(self._keep_subscribed(pubsub))
            tasks.create_task(self._receive(pubsub))
            tasks.create_task(self._publish_outbox(redis))
            # Pings expose a dead connection. An empty ping means that this server has an outage.
            while True:
                await redis.publish(self._prefix, b"" if self._outage.cause else self._sender_id)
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
            table_id = message["channel"].decode().removeprefix(self._prefix)
            if table_id not in self._subscriptions:
                is_ping = message["type"] == "message" and not table_id
                if is_ping and message["data"] not in (b"", self._sender_id):
                    self._other_was_healthy_at = monotonic()
            elif message["type"] == "subscribe":
                self._subscriptions[table_id].set()
            elif message["type"] == "message" and not message["data"].startswith(self._sender_id):
                await self._hub.deliver(Broadcast.unpack(message["data"][len(self._sender_id) :]))
        raise TimeoutError

    async def _publish_outbox(self, redis: "Redis") -> None:
        while True:
            await self._outbox_filled.wait()
            self._outbox_filled.clear()
            async with redis.pipeline(transaction=False) as pipeline:
                while self._outbox:
                    broadcast = self._outbox.popleft()
                    data = self._sender_id + broadcast.pack()
                    pipeline.publish(self._prefix + broadcast.table_id, data)
                await pipeline.execute()

"""Carries updates between servers, over one Redis channel for each table.

Redis keeps nothing. What it fails to carry, `catch_up` finds in the database.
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

MOST_WAITING = 2000
SECONDS_TO_SUBSCRIBE = 0.5
SECONDS_BETWEEN_TRIES = 0.5
SECONDS_BETWEEN_TICKS = 1
SECONDS_OF_SILENCE = 5


class Relay:
    def __init__(self, url: str, hub: Hub, outage: Outage) -> None:
        self.is_down = False
        self._url, self._hub, self._outage = url, hub, outage
        self._heard_of_play_at = -math.inf
        # Channels ignore Redis's database number, and a copy of a site has the same table ids.
        self._prefix = f"pokersite:{connection.settings_dict['NAME']}:"
        self._signature = secrets.token_bytes(8)
        self._outbox: deque[Broadcast] = deque(maxlen=MOST_WAITING)
        self._has_mail = asyncio.Event()
        self._followed: dict[str, asyncio.Event] = {}
        """Each is set once Redis has confirmed the subscription."""
        self._followed_changed = asyncio.Event()

    @property
    def may_others_play(self) -> bool:
        """Another server has just said that it is not on hold, or there is no telling."""
        return self.is_down or monotonic() < self._heard_of_play_at + 2 * SECONDS_BETWEEN_TICKS

    def send(self, broadcast: Broadcast) -> None:
        """Returns at once, so that no table waits for Redis."""
        if not self.is_down:
            self._outbox.append(broadcast)
            self._has_mail.set()

    async def follow(self, table_id: str) -> None:
        """Returns once the table's updates will arrive, or when that takes too long."""
        if table_id not in self._followed:
            self._followed[table_id] = asyncio.Event()
            self._followed_changed.set()
        if not self.is_down:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._followed[table_id].wait(), SECONDS_TO_SUBSCRIBE)

    def unfollow(self, table_id: str) -> None:
        self._followed.pop(table_id, None)
        self._followed_changed.set()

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
            tasks.create_task(self._send_mail(redis))
            while True:  # a connection that has died can look open, but it carries no ticks
                await redis.publish(self._prefix, b"" if self._outage.cause else self._signature)
                await asyncio.sleep(SECONDS_BETWEEN_TICKS)

    async def _keep_subscribed(self, pubsub: "PubSub") -> None:
        subscribed: set[str] = set()
        while True:
            self._followed_changed.clear()
            wanted = set(self._followed)
            unconfirmed = {each for each in wanted if not self._followed[each].is_set()}
            if new := (wanted - subscribed) | unconfirmed:
                await pubsub.subscribe(*(self._prefix + each for each in new))
            if old := subscribed - wanted:
                await pubsub.unsubscribe(*(self._prefix + each for each in old))
            subscribed = wanted
            await self._followed_changed.wait()

    async def _receive(self, pubsub: "PubSub") -> None:
        while message := await pubsub.get_message(timeout=SECONDS_OF_SILENCE):
            table_id = message["channel"].decode().removeprefix(self._prefix)
            if table_id not in self._followed:
                is_tick = message["type"] == "message" and not table_id
                if is_tick and message["data"] not in (b"", self._signature):
                    self._heard_of_play_at = monotonic()
            elif message["type"] == "subscribe":
                self._followed[table_id].set()
            elif message["type"] == "message" and not message["data"].startswith(self._signature):
                await self._hub.deliver(Broadcast.unpack(message["data"][len(self._signature) :]))
        raise TimeoutError

    async def _send_mail(self, redis: "Redis") -> None:
        while True:
            await self._has_mail.wait()
            self._has_mail.clear()
            async with redis.pipeline(transaction=False) as pipeline:
                while self._outbox:
                    broadcast = self._outbox.popleft()
                    letter = self._signature + broadcast.pack()
                    pipeline.publish(self._prefix + broadcast.table_id, letter)
                await pipeline.execute()

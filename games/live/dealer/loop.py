"""The one loop that runs every table. It belongs to the server, not to a table or a socket."""

import asyncio
import contextvars
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import islice
from math import inf
from time import monotonic
from typing import Any

from django.conf import settings
from django.db import connection

from games.engine import Event
from games.live.dealer.background_jobs import close_abandoned_tables, update_stats
from games.live.dealer.batch import Command
from games.live.dealer.bot_pool import BotPool
from games.live.dealer.commit_delay import CommitDelay
from games.live.dealer.forwarding import Forwarder, Reply
from games.live.dealer.priority import going_first
from games.live.dealer.tournaments import Order
from games.live.dealer.worker import MAX_STALL_SECONDS, BatchWorker, WorkerReport
from games.live.outage import Outage, OutageCause
from games.live.site_time import site_time
from games.live.updates.broadcast import OwnBroadcast, Update
from games.live.updates.catch_up import CatchUp
from games.live.updates.hub import Hub, hub
from games.live.updates.relay import Relay
from games.services.errors import BrokenTableError, RefusedError
from games.services.play.built_in_bots import DecisionNeededError
from games.services.play.steps import play_bot_decision
from games.services.tables import demo
from games.services.tables.abandoned import record_visit
from games.services.tables.state import TableState

logger = logging.getLogger(__name__)

# Limits for one batch. A crowd can queue hundreds of `check_table` calls, which must not slow play.
MAX_COMMANDS, MAX_TABLE_CHECKS, MAX_ORDERS = 100, 4, 4
HEARTBEAT_SECONDS = 1


class Dealer:
    def __init__(self, hub: Hub) -> None:
        self._hub, self._worker = hub, BatchWorker(hub)
        self.cache = self._worker.runner.cache
        self.outage = Outage(hub)
        self.relay: Relay | None = None
        self.forwarder: Forwarder | None = None
        # Its own thread gives the dealer its own connection, so no page's query can delay a step.
        self._thread = ThreadPoolExecutor(1, "dealer", initializer=self._worker.prepare_thread)
        self._queue: list[tuple[Command, Reply]] = []
        self._orders: list[tuple[Order, Reply]] = []
        self._tables_to_check: dict[str, None] = {}  # an ordered set
        self._health_checks: list[asyncio.Event] = []
        self._next_heartbeat_at = monotonic()
        self._commit_delay = CommitDelay(monotonic())
        self._is_stopped = False
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self) -> None:
        """Starts the loop unless it is running. Call this from the server's event loop."""
        if self.is_running or self._is_stopped:
            return
        self._work_arrived, self._game_finished = asyncio.Event(), asyncio.Event()
        self._batch_lock = asyncio.Lock()
        self._hub.fan_out.on_caught_up = self._work_arrived.set
        self._may_be_clustered = connection.vendor != "sqlite"
        if settings.REDIS_URL:
            self.relay = Relay(settings.REDIS_URL, self._hub, self.outage)
            self.forwarder = Forwarder(self.relay, self._hub, self._enqueue)
        self._bot_pool, self._catch_up = BotPool(), CatchUp(self._hub, self.relay)
        # The task gets a fresh context, because a request's would tie it to that request's thread.
        loop = asyncio.get_event_loop()
        self._task = loop.create_task(self._run(), context=contextvars.Context())
        self._task.add_done_callback(_log_crash)

    async def stop(self) -> None:
        """Waits, for a limited time, until every committed step has been announced."""
        self._is_stopped = True
        if self._task:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._batch_lock.acquire(), MAX_STALL_SECONDS)
            await self._hub.fan_out.flush(seconds=MAX_STALL_SECONDS)
            self._task.cancel()

    async def submit(self, command: Command) -> None:
        """Returns once the command is committed and announced, or raises its refusal."""
        while isinstance(refusal := await self._enqueue(command), DecisionNeededError):
            command = replace(command, bot_decisions=await self._bot_pool.decide(refusal))
        if refusal:
            raise refusal

    async def submit_order(self, order: Order) -> None:
        """The same as `submit`, for a tournament."""
        self._orders.append((order, reply := Reply()))
        self._work_arrived.set()
        if refusal := await reply:
            raise refusal

    def wake(self) -> None:
        """Tells the dealer that a table has a new deadline. Any thread may call this."""
        self._call_soon(lambda: self._work_arrived.set())

    def check_table(self, table_id: str) -> None:
        """Queues a check of who is connected to a table. Any thread may call this.

        The check wakes an idle demo, notices an absent host, and pauses a table that cannot load.
        """

        def queue() -> None:
            self._tables_to_check[table_id] = None
            self._work_arrived.set()

        self._call_soon(queue)

    async def check_database(self) -> OutageCause | None:
        """Tries a write if none is recent, since an idle server would not notice an outage."""
        if not self.outage.cause and monotonic() > self._next_heartbeat_at:
            self._health_checks.append(checked := asyncio.Event())
            self._work_arrived.set()
            await checked.wait()
        return self.outage.cause

    def _call_soon(self, callback: Callable[[], None]) -> None:
        if self._task and self.is_running:
            self._task.get_loop().call_soon_threadsafe(callback)

    def _enqueue(self, command: Command) -> Reply:
        self._queue.append((command, reply := Reply()))
        self._work_arrived.set()
        return reply

    async def _run(self) -> None:
        async with asyncio.TaskGroup() as self._tasks:
            self._tasks.create_task(update_stats(self._game_finished))
            self._tasks.create_task(self._catch_up.run())
            self._tasks.create_task(close_abandoned_tables(self._hub, self.submit))
            if self.relay:
                self._tasks.create_task(self.relay.run())
            while True:
                not_before = monotonic() + self._commit_delay.seconds
                async with self._batch_lock:
                    with going_first():
                        next_due = await self._run_batch()
                await self._wait_for_work(next_due, not_before)

    async def _run_batch(self) -> datetime | None:
        """Commits a batch, announces it, answers its commands, and returns the next deadline."""
        self._work_arrived.clear()
        for table_id in list(islice(self._tables_to_check, MAX_TABLE_CHECKS)):
            del self._tables_to_check[table_id]
            self._queue.insert(0, (Command(table_id, _check_table), Reply()))
        report = await self._call_worker([command for command, _ in self._queue[:MAX_COMMANDS]])
        batch, tournaments = report.batch, report.tournaments
        for bot_turn in batch.bot_turns:
            self._tasks.create_task(self._play_bot_turn(bot_turn))
        for update in batch.updates + tournaments.updates:
            await self._announce(update)
        self._commit_delay.count((update.state for update in batch.updates), monotonic())
        for bot_turn, running in batch.early_turns:
            self._tasks.create_task(self._bot_pool.decide_early(bot_turn, running))
        for table_id in batch.broken_tables:
            await self._hub.close_sockets(table_id, BrokenTableError())
        _answer(self._queue, batch.refusals)
        _answer(self._orders, tournaments.refusals)
        self._follow_up(report)
        if self._queue or self._orders or self._tables_to_check:
            return site_time.now()
        return min(filter(None, [batch.next_due, tournaments.next_due]), default=None)

    async def _call_worker(self, commands: list[Command]) -> WorkerReport:
        audiences = None
        is_heartbeat_due = self._may_be_clustered and monotonic() >= self._next_heartbeat_at
        if is_heartbeat_due or self._health_checks or self.outage.cause:
            audiences = self._hub.audiences() if self._may_be_clustered else {}
            self._next_heartbeat_at = monotonic() + HEARTBEAT_SECONDS
        loop, lagging = asyncio.get_running_loop(), self._hub.fan_out.lagging()
        orders = [order for order, _ in self._orders[:MAX_ORDERS]]
        work = loop.run_in_executor(
            self._thread, self._worker.work, commands, audiences, lagging, orders
        )
        _, stalled = await asyncio.wait([work], timeout=MAX_STALL_SECONDS)
        if stalled:
            await self._set_outage(self.outage.cause or OutageCause.LOCKED)
        report = await work
        if report.outage or self.outage.cause or audiences is not None:
            await self._set_outage(report.outage)
        return report

    async def _set_outage(self, cause: OutageCause | None) -> None:
        may_others_play = self.relay is not None and self.relay.may_others_play
        await self.outage.set(cause, may_others_play=may_others_play)
        while self._health_checks:
            self._health_checks.pop().set()

    async def _announce(self, update: Update) -> None:
        if not update.state.is_mid_game:
            self._game_finished.set()
        try:
            broadcast = OwnBroadcast(update)
            if self.relay:
                self.relay.send(broadcast, update.state.row.due_at)
            await self._hub.deliver(broadcast)
        except Exception:
            logger.exception("An update could not be sent", extra=update.state.for_log)

    def _follow_up(self, report: WorkerReport) -> None:
        if others := report.other_servers:
            changed = self._hub.set_remote_audiences(others.audiences)
            for table_id in changed & report.audiences.keys():
                self.check_table(table_id)
        # Another server may have stopped the demo before it heard of the spectators here.
        if report.idle_demo_id and self._hub.has_sockets_at(report.idle_demo_id):
            self.check_table(report.idle_demo_id)
        if report.has_restarted_clocks or (others and self._may_be_clustered):
            self._catch_up.wake()
        if report.has_time_jumped:  # the waits for absent hosts start again
            for table_id in self._hub.versions():
                self.check_table(table_id)

    async def _play_bot_turn(self, bot_turn: DecisionNeededError) -> None:
        decisions = await self._bot_pool.decide(bot_turn)
        self._enqueue(Command(bot_turn.table_id, play_bot_decision, decisions))

    async def _wait_for_work(self, next_due: datetime | None, not_before: float) -> None:
        """Reads the time of day each second, because a clock jump makes `next_due` meaningless."""
        began = monotonic()
        until = began + (next_due - site_time.now()).total_seconds() if next_due else inf
        if self._may_be_clustered:
            until = min(until, self._next_heartbeat_at)
        await asyncio.sleep(not_before - began)
        while not self._work_arrived.is_set() and monotonic() < until:
            with suppress(TimeoutError):
                async with asyncio.timeout(min(until - monotonic(), HEARTBEAT_SECONDS)):
                    await self._work_arrived.wait()
            if self._worker.time_jump(site_time.now()):
                break
        if monotonic() > max(until, began) + MAX_STALL_SECONDS:
            self._worker.was_interrupted = True


def _answer(queue: list[tuple[Any, Reply]], refusals: list[RefusedError | None]) -> None:
    for refusal in refusals:
        _, reply = queue.pop(0)
        if not reply.cancelled():  # its socket may have closed meanwhile
            reply.set_result(refusal)


def _log_crash(task: asyncio.Task[None]) -> None:
    if not task.cancelled():
        logger.critical("The dealer has stopped", exc_info=task.exception())


def _check_table(state: TableState, now: datetime) -> list[Event]:
    record_visit(state, now)
    return demo.wake(state, now)


dealer = Dealer(hub)

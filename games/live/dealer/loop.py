"""The one loop that moves every table on. It belongs to the server, not to a table or a socket."""

import asyncio
import contextvars
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import islice
from math import inf
from time import monotonic

from django.conf import settings
from django.db import connection

from games.engine import Event
from games.live.dealer.background_jobs import StatsUpdater, close_abandoned_tables
from games.live.dealer.batch import Command, Update
from games.live.dealer.bot_pool import BotPool
from games.live.dealer.cache import Snapshots
from games.live.dealer.worker import LONGEST_DELAY, BatchWorker, WorkerReport
from games.live.outage import Outage, OutageCause
from games.live.site_time import site_time
from games.live.updates.broadcast import Broadcast
from games.live.updates.catch_up import CatchUp
from games.live.updates.hub import Hub, hub
from games.live.updates.relay import Relay
from games.services.errors import BrokenTableError, RefusedError
from games.services.play.built_in_bots import DecisionNeededError
from games.services.play.steps import play_bot_decision
from games.services.servers import OtherServers
from games.services.tables import demo
from games.services.tables.abandoned import record_visit
from games.services.tables.state import TableState

logger = logging.getLogger(__name__)

# In one batch. A crowd that arrives brings looks by the hundred, and no action may wait for them.
MOST_COMMANDS, MOST_LOOKS = 100, 4
HEARTBEAT_SECONDS = 1

Answer = asyncio.Future[RefusedError | None]


class Dealer:
    def __init__(self, hub: Hub) -> None:
        self.outage = Outage(hub)
        self.relay: Relay | None = None
        self.snapshots = Snapshots()
        self._hub = hub
        self._worker = BatchWorker(hub)
        # A thread of its own has a connection of its own, so no page's query can delay a step.
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="dealer")
        self._queue: list[tuple[Command, Answer]] = []
        self._to_look_at: dict[str, None] = {}
        self._checkers: list[asyncio.Event] = []
        self._stats = StatsUpdater()
        self._next_beat_at = monotonic()
        self._is_stopped = False
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self) -> None:
        """Starts the loop unless it runs already. Call it from the server's event loop."""
        if self.is_running or self._is_stopped:
            return
        self._work_arrived, self._dealing = asyncio.Event(), asyncio.Lock()
        self._hub.fan_out.on_caught_up = self._work_arrived.set
        self._may_have_company = connection.vendor != "sqlite"
        self.relay = (
            Relay(settings.REDIS_URL, self._hub, self.outage) if settings.REDIS_URL else None
        )
        self._bot_pool, self._catch_up = BotPool(), CatchUp(self._hub, self.relay)
        # A fresh context: a request's would tie the task to that request's thread.
        loop = asyncio.get_event_loop()
        self._task = loop.create_task(self._run(), context=contextvars.Context())
        self._task.add_done_callback(_tell_of_crash)

    async def stop(self) -> None:
        """Returns once all that is committed has been announced, or that has taken too long."""
        self._is_stopped = True
        if self._task:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._dealing.acquire(), LONGEST_DELAY.total_seconds())
            await self._hub.fan_out.flush(seconds=LONGEST_DELAY.total_seconds())
            self._task.cancel()

    def wake(self) -> None:
        """Tells the dealer, from any thread, that a table has a new deadline."""
        if self._task and self.is_running:
            self._task.get_loop().call_soon_threadsafe(self._work_arrived.set)

    async def submit(self, command: Command) -> None:
        """Returns once the command is committed and announced, or raises its refusal."""
        while isinstance(refusal := await self._enqueue(command), DecisionNeededError):
            command = replace(command, thoughts=await self._bot_pool.answer(refusal))
        if refusal:
            raise refusal

    def look_at(self, table_id: str) -> None:
        """Has the dealer see who is at a table, which it does after any command."""
        self._to_look_at[table_id] = None
        self._work_arrived.set()

    def look_at_soon(self, table_id: str) -> None:
        """The same, from any thread."""
        if self._task and self.is_running:
            self._task.get_loop().call_soon_threadsafe(self.look_at, table_id)

    async def check_database(self) -> OutageCause | None:
        """Alone and idle, a server writes nothing, and so must try before it can tell."""
        if not self.outage.cause and monotonic() > self._next_beat_at:
            self._checkers.append(checked := asyncio.Event())
            self._work_arrived.set()
            await checked.wait()
        return self.outage.cause

    def _enqueue(self, command: Command) -> Answer:
        answer: Answer = asyncio.get_running_loop().create_future()
        self._queue.append((command, answer))
        self._work_arrived.set()
        return answer

    async def _run(self) -> None:
        async with asyncio.TaskGroup() as self._tasks:
            self._tasks.create_task(self._stats.run())
            self._tasks.create_task(self._catch_up.run())
            self._tasks.create_task(close_abandoned_tables(self._hub, self.submit))
            if self.relay:
                self._tasks.create_task(self.relay.run())
            while True:
                async with self._dealing:
                    next_due = await self._deal()
                await self._wait_for_work(next_due)

    async def _deal(self) -> datetime | None:
        self._work_arrived.clear()
        for table_id in list(islice(self._to_look_at, MOST_LOOKS)):
            del self._to_look_at[table_id]
            unread: Answer = asyncio.get_running_loop().create_future()
            self._queue.insert(0, (Command(table_id, _look), unread))
        queued, self._queue = self._queue[:MOST_COMMANDS], self._queue[MOST_COMMANDS:]
        report = await self._work([command for command, _ in queued])
        outcome = report.outcome
        queued, self._queue[:0] = queued[: len(outcome.refusals)], queued[len(outcome.refusals) :]
        for question in outcome.questions:
            self._tasks.create_task(self._have_answered(question))
        for update in outcome.updates:
            await self._announce(update)
        for table_id in outcome.unshown:
            await self._hub.close_sockets(table_id, BrokenTableError())
        for (_, answer), refusal in zip(queued, outcome.refusals, strict=True):
            if not answer.done():  # it is cancelled if its socket has gone
                answer.set_result(refusal)
        if report.roll:
            self._follow_roll(report.roll, report.resting_demo)
        if report.has_restarted_clocks:
            self._catch_up.wake()
        if report.has_time_changed:
            for table_id in self._hub.versions():
                self.look_at(table_id)
        return site_time.now() if self._queue or self._to_look_at else outcome.next_due

    async def _work(self, commands: list[Command]) -> WorkerReport:
        audiences = None
        is_beat_due = self._may_have_company and monotonic() >= self._next_beat_at
        if is_beat_due or self._checkers or self.outage.cause:
            audiences, self._next_beat_at = self._hub.audiences(), monotonic() + HEARTBEAT_SECONDS
        loop, lagging = asyncio.get_running_loop(), self._hub.fan_out.lagging()
        work = loop.run_in_executor(self._thread, self._worker.work, commands, audiences, lagging)
        _, overdue = await asyncio.wait([work], timeout=LONGEST_DELAY.total_seconds())
        if overdue:
            await self._tell_of(self.outage.cause or OutageCause.LOCKED)
        report = await work
        if report.trouble or self.outage.cause or audiences is not None:
            await self._tell_of(report.trouble)
        return report

    async def _tell_of(self, trouble: OutageCause | None) -> None:
        may_others_play = self.relay is not None and self.relay.may_others_play
        await self.outage.set(trouble, may_others_play=may_others_play)
        while self._checkers:
            self._checkers.pop().set()

    async def _announce(self, update: Update) -> None:
        self.snapshots.put(update.state)
        if not update.state.is_mid_game:
            self._stats.wake()
        try:
            broadcast = Broadcast.of(update)
            if self.relay:
                self.relay.send(broadcast)
            await self._hub.deliver(broadcast)
        except Exception:
            logger.exception("An update could not be sent", extra=update.state.for_log)

    def _follow_roll(self, roll: OtherServers, resting_demo: str | None) -> None:
        for table_id in self._hub.set_remote_audiences(roll.audiences):
            self.look_at(table_id)
        if resting_demo and self._hub.has_sockets_at(resting_demo):
            self.look_at(resting_demo)  # the server that put it to rest had not heard of them
        if self._may_have_company:
            self._catch_up.wake()

    async def _have_answered(self, question: DecisionNeededError) -> None:
        thoughts = await self._bot_pool.answer(question)
        self._enqueue(Command(question.table_id, play_bot_decision, thoughts))

    async def _wait_for_work(self, next_due: datetime | None) -> None:
        """It looks at the clock each second, since `next_due` means nothing once that is set."""
        began = monotonic()
        until = began + (next_due - site_time.now()).total_seconds() if next_due else inf
        if self._may_have_company:
            until = min(until, self._next_beat_at)
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(min(until - monotonic(), HEARTBEAT_SECONDS)):
                    await self._work_arrived.wait()
            is_time_up = self._work_arrived.is_set() or monotonic() >= until
            if is_time_up or self._has_time_changed():
                break
        if monotonic() > max(until, began) + LONGEST_DELAY.total_seconds():
            self._worker.was_interrupted = True

    def _has_time_changed(self) -> bool:
        return bool(self._worker.change_of_time(site_time.now()))


def _tell_of_crash(task: asyncio.Task[None]) -> None:
    if not task.cancelled():
        logger.critical("The dealer has stopped", exc_info=task.exception())


def _look(state: TableState, now: datetime) -> list[Event]:
    record_visit(state, now)
    return demo.wake(state, now)


dealer = Dealer(hub)

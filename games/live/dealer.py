"""The one loop that moves every table on. It belongs to the server, not to a table or a socket."""

import asyncio
import contextvars
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from django.db import connections
from django.utils import timezone

from games.live.batch import BatchRunner, Command, Outcome
from games.live.counter import Counter
from games.live.hub import Hub, hub
from games.live.thinkers import Thinkers
from games.services.built_ins import ThoughtNeededError
from games.services.errors import RefusedError
from games.services.steps import take_thought_turn

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(seconds=1)


class Dealer:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._runner = BatchRunner(hub, has_thinkers=True)
        # A thread of its own has a connection of its own, so no page's query can delay a step.
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="dealer")
        self._queue: list[tuple[Command, asyncio.Future[RefusedError | None]]] = []
        self._counter = Counter()
        self._thinkers = Thinkers()
        self._work_arrived = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self) -> None:
        """Starts the loop unless it runs already. Call it from the server's event loop."""
        if not self.is_running:
            self._work_arrived, self._thinkers = asyncio.Event(), Thinkers()
            # A fresh context: a request's would tie the task to that request's thread.
            loop = asyncio.get_event_loop()
            self._task = loop.create_task(self._run(), context=contextvars.Context())

    async def stop(self) -> None:
        """Returns once all that is committed has been announced."""
        if self._task:
            self._task.cancel()

    def wake(self) -> None:
        """Tells the dealer, from any thread, that a table has a new deadline."""
        if self._task and self.is_running:
            self._task.get_loop().call_soon_threadsafe(self._work_arrived.set)

    async def submit(self, command: Command) -> None:
        """Returns once the command is committed and announced, or raises its refusal."""
        while isinstance(refusal := await self._enqueue(command), ThoughtNeededError):
            command = replace(command, thoughts=await self._thinkers.answer(refusal))
        if refusal:
            raise refusal

    def look_at(self, table_id: str) -> None:
        """Has the dealer see who is at a table, which it does after any command."""
        self._enqueue(Command(table_id, lambda state, now: []))

    def _enqueue(self, command: Command) -> asyncio.Future[RefusedError | None]:
        answer: asyncio.Future[RefusedError | None] = asyncio.get_running_loop().create_future()
        self._queue.append((command, answer))
        self._work_arrived.set()
        return answer

    async def _run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._deal(tasks))
            tasks.create_task(self._counter.run())

    async def _deal(self, tasks: asyncio.TaskGroup) -> None:
        loop = asyncio.get_running_loop()
        while True:
            self._work_arrived.clear()
            queued, self._queue = self._queue, []
            commands = [command for command, _ in queued]
            outcome = await loop.run_in_executor(self._thread, self._run_batch, commands)
            for question in outcome.questions:
                tasks.create_task(self._have_answered(question))
            for update in outcome.updates:
                if not update.state.is_mid_game:
                    self._counter.wake()
                try:
                    await self._hub.publish(update)
                except Exception:
                    logger.exception("Table %s: an update could not be sent", update.table_id)
            for (_, answer), refusal in zip(queued, outcome.refusals, strict=True):
                if not answer.done():  # it is cancelled if its socket has gone
                    answer.set_result(refusal)
            await self._wait_for_work(outcome.next_due)

    async def _have_answered(self, question: ThoughtNeededError) -> None:
        thoughts = await self._thinkers.answer(question)
        self._enqueue(Command(question.table_id, take_thought_turn, thoughts))

    def _run_batch(self, commands: list[Command]) -> Outcome:
        try:
            return self._runner.run(commands, timezone.now())
        except Exception:
            logger.exception("The dealer could not save its work, and will try again")
            connections.close_all()
            message = "The server cannot save just now. Nothing has changed; try again."
            refusals: list[RefusedError | None] = [
                RefusedError("unavailable", message) for _ in commands
            ]
            return Outcome(refusals=refusals, next_due=timezone.now() + RETRY_AFTER)

    async def _wait_for_work(self, next_due: datetime | None) -> None:
        seconds = (next_due - timezone.now()).total_seconds() if next_due else None
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._work_arrived.wait()


dealer = Dealer(hub)

"""The dealer's work on its own thread: a batch, and what must come before it."""

import logging
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from time import monotonic, thread_time

from django.db import connection, connections
from django.utils import timezone

from games.live.batch import Audience, BatchRunner, Command, Outcome
from games.live.trouble import DATABASE_TROUBLE, Trouble, UnavailableError, trouble_behind
from games.services import demo
from games.services.clock import restart_clocks
from games.services.servers import Audiences, Heartbeats, Roll, call_roll

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(seconds=1)
# Work or a sleep that overruns by this much is an interruption: a lock, or a closed laptop.
LONGEST_DELAY = timedelta(seconds=3)
# A longer batch would hold back its first update, and keep the next action waiting.
# Its own CPU time counts first, so that it still gets work done while other threads are busy.
CPU_SECONDS_FOR_BATCH, SECONDS_FOR_BATCH = 0.015, 0.1


@dataclass
class Report:
    outcome: Outcome
    trouble: Trouble | None = None
    roll: Roll | None = None
    resting_demo: str | None = None
    has_restarted_clocks: bool = False


class Shift:
    def __init__(self, audience: Audience) -> None:
        self.was_interrupted = True
        """People may have been unable to act, so no clock may run out before it is restarted."""
        self._id = secrets.token_hex(8)
        self._runner = BatchRunner(audience, has_thinkers=True, server_id=self._id)
        self._others: Heartbeats = {}
        self._has_failed = False

    def work(
        self, commands: Sequence[Command], audiences: Audiences | None, lagging: Collection[str]
    ) -> Report:
        """With `audiences`, it writes a heartbeat first, which also shows that it can write."""
        began, has_restarted_clocks = timezone.now(), False
        try:
            roll = None if audiences is None else self._call_roll(audiences)
            resting_demo = demo.resting_id() if roll and roll.heartbeats else None
            while self.was_interrupted or timezone.now() > began + LONGEST_DELAY:
                began = timezone.now()
                restart_clocks(began)
                self.was_interrupted, has_restarted_clocks = False, True
            outcome = self._run_batch(commands, lagging)
        except Exception as error:
            return self._give_up(commands, error, retry_at=timezone.now() + RETRY_AFTER)
        self._has_failed = False
        if timezone.now() > began + LONGEST_DELAY:
            self.was_interrupted, outcome.next_due = True, began
        return Report(outcome, None, roll, resting_demo, has_restarted_clocks)

    def _run_batch(self, commands: Sequence[Command], lagging: Collection[str]) -> Outcome:
        cpu_ends_at, ends_at = (
            thread_time() + CPU_SECONDS_FOR_BATCH,
            monotonic() + SECONDS_FOR_BATCH,
        )
        return self._runner.run(
            commands,
            timezone.now(),
            other_servers=self._others,
            lagging=lagging,
            is_time_up=lambda: thread_time() > cpu_ends_at or monotonic() > ends_at,
        )

    def _call_roll(self, audiences: Audiences) -> Roll:
        roll = call_roll(server_id=self._id, audiences=audiences, now=timezone.now())
        self._others = roll.heartbeats
        self.was_interrupted |= roll.has_lost_one  # its players are looking for another server
        return roll

    def _give_up(self, commands: Sequence[Command], error: Exception, retry_at: datetime) -> Report:
        if not self._has_failed:
            is_bug = not isinstance(error, DATABASE_TROUBLE)
            logger.error("The dealer cannot save: %s", error, exc_info=is_bug)
        self._has_failed = self.was_interrupted = True
        connections.close_all()
        if pool := getattr(connection, "pool", None):
            pool.check()  # after a restart all are dead, and pages would find that out one by one
        outcome = Outcome(refusals=[UnavailableError() for _ in commands], next_due=retry_at)
        return Report(outcome, trouble_behind(error))

"""The dealer's work on its own thread: a batch, and what must come before it."""

import logging
import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from time import monotonic, thread_time

from django.db import connection, connections

from games.live.dealer.batch import Audience, BatchResult, BatchRunner, Command
from games.live.outage import OutageCause, UnavailableError, cause_of
from games.live.site_time import site_time
from games.services.errors import DATABASE_TROUBLE
from games.services.play.clock_jumps import correct_stored_times
from games.services.play.turn_clock import restart_clocks
from games.services.servers import Audiences, Heartbeats, OtherServers, send_heartbeat
from games.services.tables import demo

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(seconds=1)
# Work or a sleep that overruns by this much is an interruption: a lock, or a closed laptop.
LONGEST_DELAY = timedelta(seconds=3)
# A longer batch would hold back its first update, and keep the next action waiting.
# Its own CPU time counts first, so that it still gets work done while other threads are busy.
CPU_SECONDS_FOR_BATCH, SECONDS_FOR_BATCH = 0.015, 0.1


@dataclass
class WorkerReport:
    outcome: BatchResult
    trouble: OutageCause | None = None
    roll: OtherServers | None = None
    resting_demo: str | None = None
    has_restarted_clocks: bool = False
    has_time_changed: bool = False


class BatchWorker:
    def __init__(self, audience: Audience) -> None:
        self.was_interrupted = True
        """People may have been unable to act, so no clock may run out before it is restarted."""
        self._id = secrets.token_hex(8)
        self._new_runner = partial(BatchRunner, audience, has_bot_pool=True, server_id=self._id)
        self._runner = self._new_runner()
        self._began = monotonic()
        self._last_reading: tuple[datetime, float] | None = None
        self._others: Heartbeats = {}
        self._has_failed = False

    def work(
        self, commands: Sequence[Command], audiences: Audiences | None, lagging: Collection[str]
    ) -> WorkerReport:
        """With `audiences`, it writes a heartbeat first, which also shows that it can write."""
        self._began, report = monotonic(), WorkerReport(BatchResult())
        try:
            report.roll = roll = None if audiences is None else self._call_roll(audiences)
            report.resting_demo = demo.idle_demo_id() if roll and roll.heartbeats else None
            now = self._recover(report)
            report.outcome = self._run_batch(commands, now, lagging)
        except Exception as error:
            return self._give_up(commands, error, retry_at=site_time.now() + RETRY_AFTER)
        self._has_failed = False
        if self._has_overrun():
            self.was_interrupted, report.outcome.next_due = True, now
        return report

    def change_of_time(self, now: datetime) -> timedelta:
        """How far the time of day has jumped since the last batch, unless that is very little."""
        if self._last_reading is None:
            return timedelta()
        then, read_at = self._last_reading
        jump = now - then - timedelta(seconds=monotonic() - read_at)
        return jump if abs(jump) > LONGEST_DELAY else timedelta()

    def _recover(self, report: WorkerReport) -> datetime:
        """Returns the time, once no interruption and no change of the clock is left to mend."""
        while True:
            jump = self.change_of_time(now := site_time.read())
            reading = now, monotonic()
            if not (jump or self.was_interrupted or self._has_overrun()):
                self._last_reading = reading
                return now
            self._began = monotonic()
            correct_stored_times(now, jump=jump)
            restart_clocks(now)
            self._last_reading = reading
            self.was_interrupted, report.has_restarted_clocks = False, True
            if jump:  # the runner keeps absent hosts' deadlines in memory
                self._runner, report.has_time_changed = self._new_runner(), True

    def _has_overrun(self) -> bool:
        return monotonic() > self._began + LONGEST_DELAY.total_seconds()

    def _run_batch(
        self, commands: Sequence[Command], now: datetime, lagging: Collection[str]
    ) -> BatchResult:
        cpu_ends_at, ends_at = (
            thread_time() + CPU_SECONDS_FOR_BATCH,
            monotonic() + SECONDS_FOR_BATCH,
        )
        return self._runner.run(
            commands,
            now,
            other_servers=self._others,
            lagging=lagging,
            is_time_up=lambda: thread_time() > cpu_ends_at or monotonic() > ends_at,
        )

    def _call_roll(self, audiences: Audiences) -> OtherServers:
        roll = send_heartbeat(server_id=self._id, audiences=audiences, now=site_time.read())
        self._others = roll.heartbeats
        self.was_interrupted |= roll.has_lost_server  # its players are looking for another server
        return roll

    def _give_up(
        self, commands: Sequence[Command], error: Exception, retry_at: datetime
    ) -> WorkerReport:
        if not self._has_failed:
            is_bug = not isinstance(error, DATABASE_TROUBLE)
            logger.error("The dealer cannot save: %s", error, exc_info=is_bug)
        self._has_failed = self.was_interrupted = True
        connections.close_all()
        if pool := getattr(connection, "pool", None):
            pool.check()  # after a restart all are dead, and pages would find that out one by one
        outcome = BatchResult(refusals=[UnavailableError() for _ in commands], next_due=retry_at)
        return WorkerReport(outcome, cause_of(error))

"""The work on the dealer's thread: the heartbeat, recovery from down time, and then a batch."""

import logging
import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from time import monotonic, thread_time
from typing import TYPE_CHECKING

from django.db import connections

from games.live.connections import connect_as_dealer
from games.live.dealer.batch import BatchResult, BatchRunner, Command
from games.live.dealer.tournaments import Order, TournamentRunner, TournamentsResult
from games.live.outage import OutageCause, UnavailableError
from games.live.site_time import site_time
from games.live.updates.hub import Hub
from games.services.errors import DATABASE_TROUBLE
from games.services.play.clock_jumps import correct_stored_times
from games.services.play.turn_clock import restart_clocks
from games.services.servers import Audiences, Heartbeat, Heartbeats, OtherServers
from games.services.tables import demo
from games.services.tournaments.clock import skip_down_time

if TYPE_CHECKING:
    from psycopg_pool import ConnectionPool

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(seconds=1)
# A longer stall, such as a locked database or a closed laptop, counts as down time.
MAX_STALL_SECONDS = 3
# A longer batch would delay its first update and the next action. The tighter limit is on CPU
# time, so that a batch still gets work done while other threads are busy.
CPU_SECONDS_FOR_BATCH, SECONDS_FOR_BATCH = 0.015, 0.1


@dataclass
class WorkerReport:
    batch: BatchResult = field(default_factory=BatchResult)
    tournaments: TournamentsResult = field(default_factory=TournamentsResult)
    outage: OutageCause | None = None
    audiences: Audiences = field(default_factory=dict)
    other_servers: OtherServers | None = None
    idle_demo_id: str | None = None
    has_restarted_clocks: bool = False
    has_time_jumped: bool = False


class BatchWorker:
    def __init__(self, hub: Hub) -> None:
        server_id = secrets.token_hex(8)
        self.runner = BatchRunner(hub, has_bot_pool=True, server_id=server_id)
        self._heartbeat = Heartbeat(server_id)
        self._tournaments = TournamentRunner(self.runner.cache)
        self.was_interrupted = True
        """Players may have been unable to act, so the turn clocks restart before the next batch."""
        self._began = monotonic()
        self._last_reading: tuple[datetime, float] | None = None
        self._heartbeats: Heartbeats = {}
        self._is_failing = False
        self._pool: ConnectionPool | None = None

    def prepare_thread(self) -> None:
        self._pool = connect_as_dealer()

    def work(
        self,
        commands: Sequence[Command],
        audiences: Audiences | None,
        lagging: Collection[str],
        orders: Sequence[Order] = (),
    ) -> WorkerReport:
        """Given `audiences`, writes a heartbeat first, which also proves the database writable."""
        self._began, report = monotonic(), WorkerReport()
        try:
            if audiences is not None:
                self._send_heartbeat(audiences, report)
            now = self._recover(report)
            report.batch = self.runner.run(
                commands,
                now,
                other_servers=self._heartbeats,
                lagging=lagging,
                is_time_up=_batch_timer(),
            )
        except Exception as error:
            report.batch.refusals = [UnavailableError() for _ in commands]
            return self._after_failure(report, orders, error)
        try:
            self._tournaments.run(orders, now, report.tournaments)
        except Exception as error:  # the batch is committed, and must still be announced
            return self._after_failure(report, orders, error)
        self._is_failing = False
        if self._has_stalled():
            self.was_interrupted, report.batch.next_due = True, now
        return report

    def time_jump(self, now: datetime) -> timedelta:
        """How far the time of day has jumped since the last batch. A small jump counts as none."""
        if self._last_reading is None:
            return timedelta()
        then, read_at = self._last_reading
        jump = now - then - timedelta(seconds=monotonic() - read_at)
        return jump if abs(jump.total_seconds()) > MAX_STALL_SECONDS else timedelta()

    def _send_heartbeat(self, audiences: Audiences, report: WorkerReport) -> None:
        # A seat that is held here may be for somebody who is on another server.
        holding: Audiences = dict.fromkeys(self.runner.waiting_lists.deadlines, (0, []))
        report.audiences = holding | audiences
        others = self._heartbeat.send(report.audiences, site_time.read())
        self._heartbeats, report.other_servers = others.heartbeats, others
        self.was_interrupted |= others.has_lost_server  # that server's players have to reconnect
        report.idle_demo_id = demo.idle_demo_id() if others.heartbeats else None

    def _recover(self, report: WorkerReport) -> datetime:
        """Corrects the deadlines after down time or a clock jump, and returns the current time."""
        while True:  # the correction can itself stall
            jump = self.time_jump(now := site_time.read())
            reading = now, monotonic()
            if not (jump or self.was_interrupted or self._has_stalled()):
                self._last_reading = reading
                return now
            self._began = monotonic()
            correct_stored_times(now, jump=jump)
            restart_clocks(now)
            skip_down_time(now)
            self._last_reading = reading
            self.was_interrupted, report.has_restarted_clocks = False, True
            if jump:
                self.runner.absent_hosts.deadlines.clear()
                report.has_time_jumped = True

    def _has_stalled(self) -> bool:
        return monotonic() > self._began + MAX_STALL_SECONDS

    def _after_failure(
        self, report: WorkerReport, orders: Sequence[Order], error: Exception
    ) -> WorkerReport:
        """Refuses the orders that have not run, and reports an outage."""
        if not self._is_failing:
            is_bug = not isinstance(error, DATABASE_TROUBLE)
            logger.error("The dealer cannot save: %s", error, exc_info=is_bug)
        self._is_failing = self.was_interrupted = True
        connections.close_all()
        if self._pool:
            self._pool.check()  # a restart kills every connection, and each would fail a page
        answered = report.tournaments.refusals
        answered += [UnavailableError() for _ in orders[len(answered) :]]
        report.batch.next_due = site_time.now() + RETRY_AFTER
        return WorkerReport(report.batch, report.tournaments, OutageCause.of(error))


def _batch_timer() -> Callable[[], bool]:
    began, cpu_limit = monotonic(), thread_time() + CPU_SECONDS_FOR_BATCH

    def is_time_up() -> bool:
        if (seconds := monotonic() - began) < CPU_SECONDS_FOR_BATCH:
            return False  # without reading the CPU time, which takes a system call
        return seconds > SECONDS_FOR_BATCH or thread_time() > cpu_limit

    return is_time_up

"""One round of the dealer's work: the queued commands and the steps that are due, committed once.

Nothing here is asynchronous or reads a clock, so tests call it directly.
"""

import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import Protocol

from django.db import transaction

from games.engine import Event
from games.live.dealer import schedule
from games.live.dealer.absent_hosts import AbsentHosts
from games.models import Table
from games.services.errors import DATABASE_TROUBLE, RefusedError, UnknownTableError
from games.services.fast_sql import execute
from games.services.play import bot_limits
from games.services.play.built_in_bots import DecisionNeededError
from games.services.play.steps import pause_after_error, take_step
from games.services.servers import Heartbeats
from games.services.tables.admin_actions import force_close
from games.services.tables.demo import take_demo_step
from games.services.tables.events import TableEvent
from games.services.tables.state import BotDecision, TableState, load_table

logger = logging.getLogger(__name__)

MAX_STEPS_PER_BATCH = 50
# A restart or a failed save loses a bot's answer, so its table keeps a deadline while it thinks.
ASK_AGAIN_AFTER = timedelta(seconds=2)
# For a step that is due, but whose table is locked or waits for a heartbeat.
LOOK_AGAIN_AFTER = timedelta(milliseconds=50)
MOST_TABLES_CACHED = 2000

Step = Callable[[TableState, datetime], list[Event]]


class Audience(Protocol):
    def is_watched(self, table_id: str) -> bool: ...
    def is_present(self, table_id: str, player_id: int | None) -> bool: ...


@dataclass(frozen=True)
class Command:
    table_id: str
    step: Step
    thoughts: Mapping[int, BotDecision] = field(default_factory=dict)


@dataclass(frozen=True)
class Update:
    state: TableState
    """No step changes this copy, so views can be made from it later, for whoever is there."""
    now: datetime
    events: Sequence[Event] = ()

    @property
    def table_id(self) -> str:
        return self.state.row.pk


@dataclass
class BatchResult:
    updates: list[Update] = field(default_factory=list)
    refusals: list[RefusedError | None] = field(default_factory=list)
    """One for each command, in order. Any that are left over were not run, for lack of time."""
    questions: list[DecisionNeededError] = field(default_factory=list)
    """The steps that are due, but wait for a bot to think."""
    unshown: list[str] = field(default_factory=list)
    """The tables that have failed so badly that no view can be made."""
    bot_moves: Counter[str] = field(default_factory=Counter)
    """By client, what its tables of bots have played."""
    next_due: datetime | None = None


class BatchRunner:
    def __init__(
        self, audience: Audience, *, has_bot_pool: bool = False, server_id: str = ""
    ) -> None:
        """`has_bot_pool` says that the caller answers questions, so no batch waits for a bot."""
        self._audience = audience
        self._has_bot_pool = has_bot_pool
        self._server_id = server_id
        self._absent_hosts = AbsentHosts(audience.is_present)
        self._cache: dict[str, TableState] = {}

    def run(
        self,
        commands: Sequence[Command],
        now: datetime,
        *,
        other_servers: Heartbeats | None = None,
        lagging: Collection[str] = (),
        is_time_up: Callable[[], bool] = lambda: False,
    ) -> BatchResult:
        """If it raises, nothing may be announced.

        Among the `lagging` tables, those where built-ins race wait for their crowds.
        """
        outcome, others = BatchResult(), other_servers or {}
        handovers = [
            Command(table_id, self._absent_hosts.pass_role_on)
            for table_id in self._absent_hosts.take_overdue(now)
        ]
        try:
            with transaction.atomic():
                stamps = schedule.lock({each.table_id for each in (*commands, *handovers)})
                run = partial(self._run_command, stamps=stamps, now=now, outcome=outcome)
                for command in commands:
                    outcome.refusals.append(run(command))
                    if is_time_up():
                        break
                for command in handovers:
                    run(command)
                due = schedule.claim_due(now, others, most=MAX_STEPS_PER_BATCH, lagging=lagging)
                # An action that came in time must not lose to its own time-out.
                waiting = {each.table_id for each in commands[len(outcome.refusals) :]}
                free = [stamp for stamp in due if stamp.table_id not in waiting]
                step = partial(self._automatic_step, outcome=outcome)
                for taken, stamp in enumerate(free, start=1):
                    self._apply(Command(stamp.table_id, step), stamp, now, outcome)
                    # Commands must not use up all the time, or no card would be dealt.
                    if taken >= len(outcome.refusals) and is_time_up():
                        break
                next_step = schedule.next_due(others, lagging=lagging)
                bot_limits.charge(outcome.bot_moves, now)
        except Exception:
            self._cache.clear()
            raise
        if next_step and next_step <= now and not due:
            next_step = now + LOOK_AGAIN_AFTER
        outcome.next_due = min(filter(None, [next_step, self._absent_hosts.next_due]), default=None)
        return outcome

    def _run_command(
        self,
        command: Command,
        stamps: dict[str, schedule.TableVersion],
        now: datetime,
        outcome: BatchResult,
    ) -> RefusedError | None:
        # A stamp is good for one command, since that may change it.
        stamp = stamps.pop(command.table_id, None) or schedule.version_of(command.table_id)
        return self._apply(command, stamp, now, outcome) if stamp else UnknownTableError()

    def _automatic_step(
        self, state: TableState, now: datetime, outcome: BatchResult
    ) -> list[Event]:
        try:
            if state.row.is_demo:
                is_watched = self._audience.is_watched(state.row.pk)
                return take_demo_step(state, now, is_watched=is_watched)
            return take_step(state, now)
        except DecisionNeededError as question:
            outcome.questions.append(question)
            state.save_due_time(now + ASK_AGAIN_AFTER)
            return []

    def _apply(
        self, command: Command, stamp: schedule.TableVersion, now: datetime, outcome: BatchResult
    ) -> RefusedError | None:
        table_id = command.table_id
        # The copy goes back into the cache only if the step succeeds.
        state = self._cache.pop(table_id, None)
        try:
            with _savepoint():
                if state is None or not stamp.fits(state.row):
                    state = load_table(table_id)
                state.row.dealt_by, state.row.active_at = self._server_id, now
                state.bot_decisions = command.thoughts if self._has_bot_pool else None
                running = state.running
                events = command.step(state, now)
        except RefusedError as refusal:
            return refusal
        except DATABASE_TROUBLE:
            raise
        except Exception as error:
            where = {"table": table_id, "game": stamp.game_number}
            logger.exception("It failed, and was put aside", extra=where)
            pause_after_error(table_id=table_id, error=error)
            _end_if_closing(table_id, now)
            _tell_of_failure(table_id, now, outcome)
            return RefusedError("table_failed", "The table failed and was paused. Nothing is lost.")
        if running and not state.running and (moves := bot_limits.moves_to_charge(state)):
            outcome.bot_moves[state.row.maker] += moves
        if events:
            outcome.updates.append(Update(state.snapshot(), now, events))
        self._absent_hosts.notice(state, now)
        if not state.row.is_finished:
            self._cache[table_id] = state
            if len(self._cache) > MOST_TABLES_CACHED:  # another server may have finished some
                del self._cache[next(iter(self._cache))]
        return None


@contextmanager
def _savepoint() -> Iterator[None]:
    """A cheaper inner `atomic`. OutageCause with the database undoes the whole batch instead."""
    execute("SAVEPOINT step")
    try:
        yield
    except DATABASE_TROUBLE:
        raise
    except Exception:
        execute("ROLLBACK TO step")
        execute("RELEASE step")
        transaction.set_rollback(False)  # a failed `save` has asked for one
        raise
    execute("RELEASE step")


def _end_if_closing(table_id: str, now: datetime) -> None:
    """A table that the admin has closed must end, even if its last game cannot."""
    try:
        if Table.objects.get(pk=table_id).is_closing:
            force_close(table_id=table_id, now=now)
    except DATABASE_TROUBLE:
        raise
    except Exception:
        logger.exception("It cannot be closed, and stays put aside", extra={"table": table_id})


def _tell_of_failure(table_id: str, now: datetime, outcome: BatchResult) -> None:
    try:
        outcome.updates.append(Update(load_table(table_id), now, [TableEvent("pause")]))
    except DATABASE_TROUBLE:
        raise
    except Exception:
        logger.exception("It cannot be shown", extra={"table": table_id})
        outcome.unshown.append(table_id)

"""Runs one batch: the queued commands and the steps that are due, in one transaction.

A step is a function that changes one table. A command is a step that somebody asked for, such as a
call. A due step is one whose deadline has come, such as a deal, a bot's turn or a time-out.

Nothing here is asynchronous or reads a clock, so tests call it directly.
"""

import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction

from games.engine import Event
from games.live.dealer import schedule
from games.live.dealer.absent_hosts import AbsentHosts
from games.live.dealer.cache import TableCache
from games.live.dealer.schedule import TableVersion
from games.live.dealer.waiting_lists import WaitingLists
from games.live.updates.broadcast import Update
from games.live.updates.hub import Hub
from games.models import Table
from games.services.errors import DATABASE_TROUBLE, RefusedError, UnknownTableError
from games.services.fast_sql import execute
from games.services.play import bot_limits
from games.services.play.built_in_bots import DecisionNeededError, EarlyTurn, early_turn
from games.services.play.steps import pause_after_error, take_step
from games.services.servers import Heartbeats
from games.services.tables.admin_actions import force_close
from games.services.tables.demo import take_demo_step
from games.services.tables.events import TableEvent
from games.services.tables.state import BotDecision, TableState, load_table

logger = logging.getLogger(__name__)

MAX_STEPS_PER_BATCH = 50
# A restart or a failed save loses a bot's decision, so a table that waits for one asks again.
ASK_AGAIN_AFTER = timedelta(seconds=2)
# A due step cannot be claimed while its table is locked, or waits for another server's heartbeat.
CLAIM_AGAIN_AFTER = timedelta(milliseconds=50)

Step = Callable[[TableState, datetime], list[Event]]


@dataclass(frozen=True)
class Command:
    table_id: str
    step: Step
    bot_decisions: Mapping[int, BotDecision] = field(default_factory=dict)


@dataclass
class BatchResult:
    updates: list[Update] = field(default_factory=list)
    refusals: list[RefusedError | None] = field(default_factory=list)
    """For each command that ran, its refusal or None. Commands that did not run stay queued."""
    bot_turns: list[DecisionNeededError] = field(default_factory=list)
    """The due steps that need a decision from the bot pool."""
    early_turns: list[EarlyTurn] = field(default_factory=list)
    """The steps that will need one when they are due."""
    broken_tables: list[str] = field(default_factory=list)
    """The tables that failed and cannot even be loaded."""
    states: dict[str, TableState] = field(default_factory=dict)
    """The latest state of each table in the batch. They enter the cache after the commit."""
    bot_moves: Counter[str] = field(default_factory=Counter)
    """The moves to charge to each client's budget for tables of bots."""
    next_due: datetime | None = None


class BatchRunner:
    def __init__(self, hub: Hub, *, has_bot_pool: bool = False, server_id: str = "") -> None:
        """Without a bot pool, slow bots decide inside the batch."""
        self.cache = TableCache()
        self.absent_hosts = AbsentHosts(hub.is_present)
        self.waiting_lists = WaitingLists(hub.is_present)
        self._hub, self._has_bot_pool, self._server_id = hub, has_bot_pool, server_id

    def run(
        self,
        commands: Sequence[Command],
        now: datetime,
        *,
        other_servers: Heartbeats | None = None,
        lagging: Collection[str] = (),
        is_time_up: Callable[[], bool] = lambda: False,
    ) -> BatchResult:
        """Runs and commits a batch. `lagging` names the tables whose spectators are behind."""
        result, others = BatchResult(), other_servers or {}
        hosts, lists = self.absent_hosts, self.waiting_lists
        overdue = [Command(table_id, hosts.change_host) for table_id in hosts.take_overdue(now)]
        overdue += [Command(table_id, lists.serve) for table_id in lists.take_overdue(now)]
        try:
            with transaction.atomic():
                locked = schedule.lock({each.table_id for each in (*commands, *overdue)})

                def run(command: Command) -> RefusedError | None:
                    # The version read with the lock is good only for a table's first command.
                    table_id = command.table_id
                    stored = locked.pop(table_id, None) or schedule.version_of(table_id)
                    if stored is None:
                        return UnknownTableError()
                    return self._apply(command, stored, now, result)

                for command in commands:
                    result.refusals.append(run(command))
                    if is_time_up():
                        break
                for command in overdue:
                    run(command)
                due = schedule.claim_due(now, others, limit=MAX_STEPS_PER_BATCH, lagging=lagging)
                # An action that arrived in time, but is still queued, must not be timed out.
                queued = {each.table_id for each in commands[len(result.refusals) :]}
                ready = [stored for stored in due if stored.table_id not in queued]
                step = partial(self._automatic_step, result=result)
                for taken, stored in enumerate(ready, start=1):
                    self._apply(Command(stored.table_id, step), stored, now, result)
                    # Take at least as many steps as commands, so that commands cannot starve play.
                    if taken >= len(result.refusals) and is_time_up():
                        break
                next_step = schedule.next_due(others, lagging=lagging)
                bot_limits.charge(result.bot_moves, now)
        except Exception:
            self.cache.clear()  # its running games include moves that were rolled back
            raise
        for state in result.states.values():
            self.cache.put(state)
        if next_step and next_step <= now and not due:
            next_step = now + CLAIM_AGAIN_AFTER
        result.next_due = min(
            filter(None, [next_step, hosts.next_due, lists.next_due]), default=None
        )
        return result

    def _automatic_step(self, state: TableState, now: datetime, result: BatchResult) -> list[Event]:
        try:
            if state.row.is_demo:
                return take_demo_step(state, now, is_watched=self._hub.is_watched(state.row.pk))
            return take_step(state, now)
        except DecisionNeededError as bot_turn:
            result.bot_turns.append(bot_turn.without_frames())
            state.save_due_time(now + ASK_AGAIN_AFTER)
            return []

    def _apply(
        self, command: Command, stored: TableVersion, now: datetime, result: BatchResult
    ) -> RefusedError | None:
        table_id = stored.table_id
        try:
            with _savepoint():
                before = self._state_of(stored, result)
                state, events = self._run_on_copy(command, before, now, result)
                is_new_turn = self._has_bot_pool and state.row.turn != before.row.turn
                if is_new_turn and (coming := early_turn(state, now)):
                    result.early_turns.append(coming)
        except RefusedError as refusal:
            return refusal.without_frames()
        except DATABASE_TROUBLE:
            raise
        except Exception as error:
            where = {"table": table_id, "game": stored.game_number}
            logger.exception("A step failed, so the table was paused", extra=where)
            self._evict(table_id, result)
            _handle_failure(table_id, error, now, result)
            return RefusedError("table_failed", "The table failed and was paused. Nothing is lost.")
        result.states[table_id] = state
        if before.running and not state.running and (moves := bot_limits.moves_to_charge(state)):
            result.bot_moves[state.row.maker] += moves
        if events:
            result.updates.append(Update(state, now, events))
        self.absent_hosts.update(state, now)
        return None

    def _state_of(self, stored: TableVersion, result: BatchResult) -> TableState:
        state = result.states.get(stored.table_id) or self.cache.get(stored)
        # A finished table is always reloaded: deleting it, or its next table, raises no version.
        if not state or not stored.matches(state.row) or state.row.is_finished:
            state = result.states[stored.table_id] = load_table(stored.table_id)
        return state

    def _run_on_copy(
        self, command: Command, before: TableState, now: datetime, result: BatchResult
    ) -> tuple[TableState, list[Event]]:
        """A refused step's copy is thrown away, so the cached state stays as it was."""
        state = before.copy()
        state.row.dealt_by, state.row.active_at = self._server_id, now
        state.bot_decisions = command.bot_decisions if self._has_bot_pool else None
        try:
            return state, command.step(state, now) + self.waiting_lists.serve(state, now)
        except RefusedError:
            # The copy shares the engine's running game. If that has moved, the cache is stale too.
            if state.record is not before.record:
                self._evict(command.table_id, result)
            raise

    def _evict(self, table_id: str, result: BatchResult) -> None:
        result.states.pop(table_id, None)
        self.cache.evict(table_id)


@contextmanager
def _savepoint() -> Iterator[None]:
    """A cheaper inner `atomic`. A database error rolls back the whole batch instead.

    The commit releases the savepoints. Until then, their shared name means the latest.
    """
    execute("SAVEPOINT step")
    try:
        yield
    except DATABASE_TROUBLE:
        raise
    except Exception:
        execute("ROLLBACK TO step")
        transaction.set_rollback(False)  # a failed `save` marks the whole transaction for rollback
        raise


def _handle_failure(table_id: str, error: Exception, now: datetime, result: BatchResult) -> None:
    """Pauses the table, or ends it if the admin has closed it, and tells its sockets."""
    pause_after_error(table_id=table_id, error=error)
    try:
        if Table.objects.get(pk=table_id).is_closing:
            force_close(table_id=table_id, now=now)
    except DATABASE_TROUBLE:
        raise
    except Exception:
        logger.exception("The table cannot be closed, and stays paused", extra={"table": table_id})
    try:
        result.updates.append(Update(load_table(table_id), now, [TableEvent("pause")]))
    except DATABASE_TROUBLE:
        raise
    except Exception:
        logger.exception("The table cannot be loaded", extra={"table": table_id})
        result.broken_tables.append(table_id)

"""One round of the dealer's work: the queued commands and the steps that are due, committed once.

Nothing here is asynchronous or reads a clock, so tests call it directly.
"""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from typing import Protocol

from django.db import OperationalError, transaction

from games.engine import Event
from games.live.absent_hosts import AbsentHosts
from games.models import Table
from games.services.built_ins import ThoughtNeededError
from games.services.demo import take_demo_step
from games.services.errors import RefusedError, UnknownTableError
from games.services.events import Paused
from games.services.oversight import abandon
from games.services.state import TableState, Thought, load_table
from games.services.steps import put_aside, take_step

logger = logging.getLogger(__name__)

# More would hold back the first table's update for too long.
MAX_STEPS_PER_BATCH = 50
# A restart or a failed save loses a bot's answer, so its table keeps a deadline while it thinks.
ASK_AGAIN_AFTER = timedelta(seconds=2)

Step = Callable[[TableState, datetime], list[Event]]


class Audience(Protocol):
    def is_watched(self, table_id: str) -> bool: ...
    def is_present(self, table_id: str, player_id: int | None) -> bool: ...


@dataclass(frozen=True)
class Command:
    table_id: str
    step: Step
    thoughts: Mapping[int, Thought] = field(default_factory=dict)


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
class Outcome:
    updates: list[Update] = field(default_factory=list)
    refusals: list[RefusedError | None] = field(default_factory=list)
    """One for each command, in order."""
    questions: list[ThoughtNeededError] = field(default_factory=list)
    """The steps that are due, but wait for a bot to think."""
    next_due: datetime | None = None


class BatchRunner:
    def __init__(self, audience: Audience, *, has_thinkers: bool = False) -> None:
        """`has_thinkers` says that the caller answers questions, so no batch waits for a bot."""
        self._audience = audience
        self._has_thinkers = has_thinkers
        self._absent_hosts = AbsentHosts(audience.is_present)
        self._cache: dict[str, TableState] = {}

    def run(self, commands: Sequence[Command], now: datetime) -> Outcome:
        """If it raises, nothing was committed and nothing may be announced."""
        outcome = Outcome()
        scheduled = Table.objects.filter(due_at__isnull=False).order_by("due_at")
        try:
            with transaction.atomic():
                for command in commands:
                    outcome.refusals.append(self._run_command(command, now, outcome))
                for table_id in self._absent_hosts.take_overdue(now):
                    self._run_command(
                        Command(table_id, self._absent_hosts.pass_role_on), now, outcome
                    )
                due = scheduled.filter(due_at__lte=now).values_list("pk", "version")
                for table_id, version in due[:MAX_STEPS_PER_BATCH]:
                    step = partial(self._automatic_step, outcome=outcome)
                    self._apply(Command(table_id, step), version, now, outcome)
                next_step = scheduled.values_list("due_at", flat=True).first()
        except Exception:
            self._cache.clear()
            raise
        outcome.next_due = min(filter(None, [next_step, self._absent_hosts.next_due]), default=None)
        return outcome

    def _run_command(
        self, command: Command, now: datetime, outcome: Outcome
    ) -> RefusedError | None:
        version = (
            Table.objects.filter(pk=command.table_id).values_list("version", flat=True).first()
        )
        if version is None:
            return UnknownTableError()
        return self._apply(command, version, now, outcome)

    def _automatic_step(self, state: TableState, now: datetime, outcome: Outcome) -> list[Event]:
        try:
            if state.row.is_demo:
                is_watched = self._audience.is_watched(state.row.pk)
                return take_demo_step(state, now, is_watched=is_watched)
            return take_step(state, now)
        except ThoughtNeededError as question:
            outcome.questions.append(question)
            state.save_due_time(now + ASK_AGAIN_AFTER)
            return []

    def _apply(
        self, command: Command, version: int, now: datetime, outcome: Outcome
    ) -> RefusedError | None:
        table_id = command.table_id
        # The copy goes back into the cache only if the step succeeds.
        state = self._cache.pop(table_id, None)
        try:
            with transaction.atomic():
                if state is None or state.row.version != version:
                    state = load_table(table_id)
                state.thoughts = command.thoughts if self._has_thinkers else None
                events = command.step(state, now)
        except RefusedError as refusal:
            return refusal
        except OperationalError:
            raise  # the database is locked or full, which is no fault of this table
        except Exception as error:
            logger.exception("Table %s failed, and was put aside", table_id)
            put_aside(table_id=table_id, error=error)
            _end_if_closing(table_id, now)
            outcome.updates += _news_of_failure(table_id, now)
            return RefusedError("table_failed", "The table failed and was paused. Nothing is lost.")
        if events:
            outcome.updates.append(Update(state.snapshot(), now, events))
        self._absent_hosts.notice(state, now)
        if state.row.due_at:
            self._cache[table_id] = state
        return None


def _end_if_closing(table_id: str, now: datetime) -> None:
    """A table that the admin has closed must end, even if its last game cannot."""
    try:
        if Table.objects.get(pk=table_id).is_closing:
            abandon(table_id=table_id, now=now)
    except Exception:
        logger.exception("Table %s cannot be closed, and stays among the failures", table_id)


def _news_of_failure(table_id: str, now: datetime) -> list[Update]:
    try:
        return [Update(load_table(table_id), now, [Paused()])]
    except Exception:
        logger.exception("Table %s cannot be shown", table_id)
        return []

"""Runs the tournament director's steps: after each batch, and each in a transaction of its own.

Nothing here is asynchronous or reads a clock, so tests call it directly.
"""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from random import Random, SystemRandom

from django.db import transaction

from games.live.dealer.cache import TableCache
from games.live.dealer.schedule import version_of
from games.live.updates.broadcast import Update
from games.services.errors import DATABASE_TROUBLE, RefusedError
from games.services.fast_sql import execute, read_time
from games.services.tables.state import TableState, load_table
from games.services.tournaments.director import Step, take_step
from games.services.tournaments.floor import Floor, TableBusyError, lock_floor
from games.services.tournaments.hosting import pause_after_error

logger = logging.getLogger(__name__)

MAX_DUE_STEPS = 8

# The tournaments that are soonest due, and those with a table that has reported.
_WHAT_IS_DUE = f"""
    SELECT * FROM (
        SELECT id, due_at FROM games_tournament
        WHERE due_at IS NOT NULL ORDER BY due_at LIMIT {MAX_DUE_STEPS + 1}
    ) AS soonest
    UNION ALL
    SELECT id, NULL FROM games_tournament WHERE failure = '' AND id IN (
        SELECT tournament_id FROM games_table
        WHERE director_wait > '' AND director_wait = 'reported'
    )"""


@dataclass(frozen=True)
class Order:
    """A command for a tournament."""

    tournament_id: str
    step: Step


@dataclass
class TournamentsResult:
    updates: list[Update] = field(default_factory=list)
    refusals: list[RefusedError | None] = field(default_factory=list)
    """For each order that ran, its refusal or None."""
    next_due: datetime | None = None


class TournamentRunner:
    def __init__(self, cache: TableCache, random: Random | None = None) -> None:
        """`random` is for repeatable draws of seats."""
        self._cache, self._random = cache, random or SystemRandom()

    def run(self, orders: Sequence[Order], now: datetime, result: TournamentsResult) -> None:
        """Adds to `result` as it goes, so that a database error hides no committed step."""
        for order in orders:
            result.refusals.append(self._step(order.tournament_id, order.step, now, result))
        deadlines = [(each, read_time(due_at) or now) for each, due_at in execute(_WHAT_IS_DUE)]
        due = list(dict.fromkeys(each for each, due_at in deadlines if due_at <= now))
        for tournament_id in due[:MAX_DUE_STEPS]:
            self._step(tournament_id, None, now, result)
        # After a step, the next batch finds out when the tables that it changed are due.
        result.next_due = now if orders else min((at for _, at in deadlines), default=None)

    def _step(
        self, tournament_id: str, command: Step | None, now: datetime, result: TournamentsResult
    ) -> RefusedError | None:
        try:
            floor = self._commit(tournament_id, command, now)
        except RefusedError as refusal:
            return refusal.without_frames()
        except DATABASE_TROUBLE:
            raise
        except Exception as error:
            logger.exception("A step failed, so tournament %s was paused", tournament_id)
            pause_after_error(tournament_id=tournament_id, error=error)
            message = "The tournament failed and was paused. Nothing is lost."
            return RefusedError("tournament_failed", message)
        for table_id, state in floor.loaded.items():
            self._cache.put(state)
            result.updates.append(Update(state, now, floor.events[table_id]))
        return None

    def _commit(self, tournament_id: str, command: Step | None, now: datetime) -> Floor:
        """The step after a hand locks only the tables that it needs, unless one of them is busy."""
        lock = partial(lock_floor, tournament_id, now, self._copy_of_table, self._random)
        if command is None:
            with suppress(TableBusyError), transaction.atomic():
                take_step(floor := lock(locks_every_table=False))
                return floor
        with transaction.atomic():
            take_step(floor := lock(locks_every_table=True), command)
            return floor

    def _copy_of_table(self, table_id: str) -> TableState:
        cached = (stored := version_of(table_id)) and self._cache.get(stored)
        return cached.copy() if cached else load_table(table_id)

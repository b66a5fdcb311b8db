"""A live table whose house rules have a fault, or that this server has not loaded.

A table is tied to the very code that it began with, so that no edit can change a hand in play.
"""

import logging
from datetime import datetime

from django.db import transaction

from games.engine import VARIANTS, Event, RulesError
from games.house_rules import Outline, is_loaded, outline_of
from games.models import Table
from games.services import fast_sql
from games.services.errors import DATABASE_TROUBLE, RefusedError
from games.services.play.dealing import call_off_running_game
from games.services.play.pacing import save_with_new_deadline
from games.services.players.chat import post_host_notice
from games.services.tables.changes import upcoming_table
from games.services.tables.settings import house_rules_for
from games.services.tables.state import TableState, load_table

logger = logging.getLogger(__name__)

MISSING, FAULT = Table.PauseReason.MISSING_RULES, Table.PauseReason.RULES_FAULT


class MissingRulesError(RulesError):
    """A step was due at a table that waits for its rules."""


def awaited_rules(state: TableState) -> Outline | None:
    """House rules that the running hand or a later one needs, and that are not loaded."""
    table = state.row
    if not table.house_rules or table.is_finished:
        return None
    needed = [type(state.record.rules)] if state.record and state.is_mid_game else []
    missing = (each for each in (*needed, *upcoming_table(table).variants) if not is_loaded(each))
    return next(map(outline_of, missing), None)


def require_rules(state: TableState) -> None:
    if awaited := awaited_rules(state):
        raise MissingRulesError(waiting_words(state, awaited))


def require_not_waiting(state: TableState) -> None:
    if awaited := awaited_rules(state):
        raise RefusedError(MISSING.value, waiting_words(state, awaited))


def rules_trouble(state: TableState) -> dict[str, str] | None:
    """The `pause_reason` of the table's view, if house rules are the cause."""
    table = state.row
    if awaited := awaited_rules(state):
        return {"code": MISSING.value, "message": waiting_words(state, awaited)}
    if table.pause_reason == FAULT and table.failure:
        advice = "Mend the file and restart the server, or end the table."
        return {"code": FAULT.value, "message": f"A fault in {table.failure}. {advice}"}
    return None


def waiting_words(state: TableState, awaited: Outline) -> str:
    waits = f"This table waits for the house rules {awaited.label}"
    is_lost = state.is_mid_game and not state.running
    call_off = f"call off this {state.row.deal_noun} and " if is_lost else ""
    if awaited.name not in VARIANTS:
        start = f"{waits}. Start the server with --rules {awaited.typed}"
        return f"{start}, or resume to {call_off}change games." if _can_go_on(state) else start
    changed = f"{waits} as they were, since {awaited.file} has changed. Put the file back"
    if not _can_go_on(state):
        return f"{changed}, and restart the server."
    return f"{changed} and restart the server, or resume to {call_off}use the new rules."


def take_up_loaded_rules(state: TableState, now: datetime) -> list[Event]:
    """Moves a waiting table on to this server's version of its rules, or refuses."""
    if not awaited_rules(state):
        return []
    if not _can_go_on(state):
        require_not_waiting(state)
    events = [] if state.running else call_off(state, now)
    table, loaded = state.row, house_rules_for(upcoming_table(state.row))
    table.house_rules = {**(table.house_rules or {}), **(loaded or {})}
    fast_sql.update(table, ["house_rules"])
    return events


def is_stuck(state: TableState) -> bool:
    """Whether the running hand cannot be played to its end."""
    return state.is_mid_game and (not state.running or state.row.pause_reason == FAULT)


def call_off(state: TableState, now: datetime) -> list[Event]:
    if not state.is_mid_game:
        return []
    said = f"called off {state.row.deal_noun} {state.row.game_number}, and its bets went back"
    return [*call_off_running_game(state, now), post_host_notice(state, said, now)]


def match_tables_to_rules(now: datetime) -> None:
    """As a server starts, pauses the tables that it cannot deal, and resumes those that it can."""
    tables = Table.objects.filter(finished_at=None, house_rules__isnull=False)
    for table_id in list(tables.filter(failure="").values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                _match(load_table(table_id), now)
        except DATABASE_TROUBLE:
            raise
        except Exception:  # a damaged table must not stop the server
            logger.exception("The table cannot be loaded", extra={"table": table_id})


def _match(state: TableState, now: datetime) -> None:
    table, is_waiting = state.row, awaited_rules(state) is not None
    if is_waiting and table.status == Table.Status.RUNNING:
        table.status, table.pause_reason = Table.Status.PAUSED, MISSING
        save_with_new_deadline(state, now)
    elif not is_waiting and table.pause_reason == MISSING:
        table.status, table.pause_reason = Table.Status.RUNNING, ""
        save_with_new_deadline(state, now)


def _can_go_on(state: TableState) -> bool:
    """Whether this server has games of the table's names, of its kind and with room for it."""
    table = upcoming_table(state.row)
    loaded = [VARIANTS.get(each.name) for each in table.variants]
    return all(
        each and each.has_blinds == table.has_blinds and each.max_players() >= table.n_player
        for each in loaded
    )

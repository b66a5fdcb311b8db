"""Moves a table's game on, and stores each thing that happens in it."""

from dataclasses import replace
from datetime import datetime
from random import Random
from typing import Any

from games import engine
from games.engine import Event
from games.models import Game, LedgerEntry, Table
from games.models.play.game_json import dump_actions
from games.services import fast_sql
from games.services.history import game_rows
from games.services.play.lineup import is_solo, ready_seats
from games.services.play.options import count_deal, next_options
from games.services.play.practice import top_up_bots
from games.services.play.turn_clock import charge_bank, refill_banks
from games.services.players.buy_ins import make_pending_top_ups
from games.services.players.corrections import make_pending_corrections
from games.services.players.missed_blinds import latecomers, update_owed_blinds
from games.services.tables.changes import apply_pending_settings
from games.services.tables.state import RunningGame, TableState


def deal(state: TableState, now: datetime, random: Random | None) -> list[Event]:
    seats, last = ready_seats(state), state.record.setup if state.record else None
    number = state.row.game_number + 1
    rules = state.row.engine_rules(number)
    game = rules.next_game(
        [engine.Player(seat.number, seat.name, seat.money) for seat in seats],
        rules.shuffled_deck(random),
        number=number,
        last=last,
        late=latecomers(state),
        options=next_options(state),
    )
    events = game.advance()
    record = state.follow(game)
    refill_banks(state, state.dealt_in())
    if not record.setup.is_bomb_pot:
        update_owed_blinds(state, record, last)
    count_deal(state.row, record)

    row = game_rows.game_row(state.row, record, game.deck.order, now)
    row.pack(game_rows.details_of(record))
    fast_sql.insert([row])
    fast_sql.insert(game_rows.hand_rows(row, record, state.seats))
    state.running = RunningGame(game, row, game_rows.round_row(row, record.rounds[0]))
    fast_sql.insert([state.running.round_row])
    state.row.game_number, state.kept_by_views = game.number, {}
    return events


def take_turn(state: TableState, action: engine.Action, now: datetime) -> list[Event]:
    """An illegal action raises before anything has changed."""
    running = state.running
    assert running, "only a running game has turns"
    if action.reason and not _keeps_reason(state):
        action = replace(action, reason="")  # a reason that is not stored cannot leak
    events = running.game.act(action)
    charge_bank(state, now)
    _store_actions(running.row, state.follow(running.game))
    return events


def advance(state: TableState, running: RunningGame, now: datetime) -> list[Event]:
    stored = len(running.game.rounds[-1].record().actions)
    events = running.game.advance()
    record = state.follow(running.game)
    if record.is_over:
        _store_results(state, running, record, now)
        return events + _make_pending_changes(state, now)
    if len(record.rounds[running.round_row.number - 1].actions) > stored:
        _store_actions(running.row, record)
    if len(record.rounds) > running.round_row.number:
        running.round_row = game_rows.round_row(running.row, record.rounds[-1])
        fast_sql.insert([running.round_row])
    else:
        running.round_row.dealer_steps += 1
        fast_sql.update(running.round_row, ["dealer_steps"])
    return events


def store_details(row: Game, **changed: Any) -> None:
    row.pack(row.details._replace(**changed))
    fast_sql.update(row, Game.PACKED)


def drop_running_game(table: Table) -> bool:
    """Returns whether a game was running. Its bets go back, as stacks are saved only at its end."""
    deleted, _ = table.games.filter(finished_at=None).delete()
    if deleted:
        table.game_number -= 1
        table.run_twice_asked = []
        entries = LedgerEntry.objects.filter(seat__table=table, game_number__gt=table.game_number)
        entries.update(game_number=table.game_number)
    return bool(deleted)


def forget_running_game(state: TableState) -> None:
    """Brings the table in memory into line with `drop_running_game`."""
    latest = state.row.games.filter(number=state.row.game_number)
    game = latest.prefetch_related(*Game.RECORD_RELATIONS).first()
    state.record, state.legal, state.running = game.record() if game else None, {}, None


def call_off_running_game(state: TableState, now: datetime) -> list[Event]:
    """For a table that goes on. Its next game takes this one's number, and its latecomers."""
    drop_running_game(state.row)
    forget_running_game(state)
    next_game = state.row.game_number + 1
    state.row.seats.filter(first_game__gt=next_game).update(first_game=next_game)
    for seat in state.everybody:
        seat.first_game = min(seat.first_game, next_game)
    return _make_pending_changes(state, now)


def _make_pending_changes(state: TableState, now: datetime) -> list[Event]:
    """The settings come first, since they may say that this was not the last hand after all."""
    apply_pending_settings(state)
    events = make_pending_corrections(state, now) + make_pending_top_ups(state, now)
    return events + top_up_bots(state, now)


def _keeps_reason(state: TableState) -> bool:
    """A bot's reason can give its hand away, so it is kept only where the hand will be shown."""
    if state.to_act and state.to_act.is_muted:
        return False
    game = state.record
    return game is not None and (game.rules.open_cards or is_solo(game, state.dealt_in()))


def _store_actions(row: Game, record: engine.GameRecord) -> None:
    store_details(row, actions=dump_actions(record, row.details.actions))


def _store_results(
    state: TableState, running: RunningGame, record: engine.GameRecord, now: datetime
) -> None:
    game_rows.fill_in_results(running.row, record, now)
    fast_sql.update(running.row, [*game_rows.GAME_RESULTS, *Game.PACKED])
    for hand in game_rows.hand_rows(running.row, record, state.seats):
        fast_sql.update(hand, game_rows.HAND_RESULTS, game=hand.game_id, seat=hand.seat_id)
    for seat in game_rows.carry_money_over(record, state.seats):
        fast_sql.update(seat, game_rows.SEAT_RESULTS)
    state.running = None

"""Moves a table's game on, and stores each thing that happens in it."""

from dataclasses import replace
from datetime import datetime
from random import Random

from games import engine
from games.engine import Event
from games.models import Action, Hand
from games.services import rows
from games.services.big_blinds import latecomers, note_who_owes
from games.services.buying import make_promised_top_ups
from games.services.clock import charge_bank, refill_banks
from games.services.lineup import ready_seats
from games.services.state import RunningGame, TableState


def deal(state: TableState, now: datetime, random: Random | None) -> list[Event]:
    seats, last = ready_seats(state), state.record.setup if state.record else None
    game = state.row.engine_rules().next_game(
        [engine.Player(seat.number, seat.name, seat.money) for seat in seats],
        engine.Deck.shuffled(random),
        number=state.row.game_number + 1,
        last=last,
        late=latecomers(state),
    )
    events = game.advance()
    record = state.follow(game)
    refill_banks(state, state.dealt_in())
    note_who_owes(state, record, last)

    row = rows.game_row(state.row, record, game.deck.order, now)
    row.save()
    Hand.objects.bulk_create(rows.hand_rows(row, record, state.seats))
    state.running = RunningGame(game, row, rows.round_row(row, record.rounds[0]))
    state.running.round_row.save()
    _store_actions(state, state.running, record, since=0)
    state.row.game_number = game.number
    return events


def take_turn(state: TableState, action: engine.Action, now: datetime) -> list[Event]:
    """An illegal action raises before anything has changed."""
    running = state.running
    assert running, "only a running game has turns"
    if not state.row.open_cards or (state.to_act and state.to_act.is_muted):
        action = replace(action, reason="")  # what is not stored cannot get out
    events = running.game.act(action)
    charge_bank(state, now)
    round_ = state.follow(running.game).rounds[-1]
    rows.action_row(running.row, running.round_row, round_, len(round_.actions), state.seats).save()
    return events


def advance(state: TableState, running: RunningGame, now: datetime) -> list[Event]:
    stored = len(running.game.rounds[-1].record().actions)
    events = running.game.advance()
    record = state.follow(running.game)
    _store_actions(state, running, record, since=stored)
    if record.is_over:
        _store_results(state, running, record, now)
        return events + make_promised_top_ups(state, now)
    if len(record.rounds) > running.round_row.number:
        running.round_row = rows.round_row(running.row, record.rounds[-1])
    else:
        running.round_row.dealer_steps += 1
    running.round_row.save()
    return events


def _store_actions(
    state: TableState, running: RunningGame, game: engine.GameRecord, *, since: int
) -> None:
    """Those of the dealer's own making, such as blinds, in the latest round that is stored."""
    round_ = game.rounds[running.round_row.number - 1]
    Action.objects.bulk_create(
        rows.action_row(running.row, running.round_row, round_, number, state.seats)
        for number in range(since + 1, len(round_.actions) + 1)
    )


def _store_results(
    state: TableState, running: RunningGame, record: engine.GameRecord, now: datetime
) -> None:
    rows.fill_in_results(running.row, record, now)
    running.row.save(update_fields=rows.GAME_RESULTS)
    Hand.objects.bulk_create(
        rows.hand_rows(running.row, record, state.seats),
        update_conflicts=True,
        unique_fields=["game", "seat"],
        update_fields=rows.HAND_RESULTS,
    )
    for seat in rows.carry_money_over(record, state.seats):
        seat.save(update_fields=rows.SEAT_RESULTS)  # for so few rows, quicker than `bulk_update`
    state.running = None

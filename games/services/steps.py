"""A table's automatic steps: deal, let a bot act, begin a round, pay out, finish."""

from datetime import datetime
from random import Random

from django.db.models import F

from games import engine
from games.bots import StandardBot
from games.engine import Event
from games.models import Hand, Seat, Table
from games.services import rows
from games.services.events import Finished
from games.services.pacing import schedule_next_step
from games.services.state import RunningGame, TableState


def take_step(state: TableState, now: datetime, *, random: Random | None = None) -> list[Event]:
    """Call it within a transaction. `random` is for repeatable runs; live tables pass none."""
    if state.running is None:
        events = _deal_or_finish(state, now, random)
    elif state.running.game.to_act:
        events = _let_bot_act(state, state.running)
    else:
        events = _advance_game(state, state.running, now)
    schedule_next_step(state, now)
    state.save()
    return events


def put_aside(*, table_id: str, error: Exception) -> None:
    """Pauses a table whose step failed, so that the dealer goes on with the others."""
    Table.objects.filter(pk=table_id).exclude(status=Table.Status.FINISHED).update(
        status=Table.Status.PAUSED,
        due_at=None,
        failure=type(error).__name__,  # its message, which could name a card, is not for the admin
        version=F("version") + 1,
    )


def _deal_or_finish(state: TableState, now: datetime, random: Random | None) -> list[Event]:
    table = engine.Table(
        state.row.engine_rules(),
        [engine.Player(seat.number, seat.name, seat.money) for seat in state.seats.values()],
        state.row.n_games,
        games_played=state.row.game_number,
        last_first_seat=state.record.first_seat if state.record else 0,
    )
    if table.ending:
        state.row.status = Table.Status.FINISHED
        state.row.ending = table.ending.value
        state.row.finished_at = now
        return [Finished()]

    game = table.next_game(engine.Deck.shuffled(random))
    events = game.advance()
    record = state.record = game.record()
    row = rows.game_row(state.row, record, game.deck.order, now)
    row.save()
    Hand.objects.bulk_create(rows.hand_rows(row, record, state.seats))
    round_row = rows.round_row(row, record.rounds[0])
    round_row.save()
    state.running = RunningGame(game, row, round_row)
    state.row.game_number = game.number
    return events


def _let_bot_act(state: TableState, running: RunningGame) -> list[Event]:
    game = running.game
    events = game.act(StandardBot(state.row.threshold).act(game.view()))
    state.record = game.record()
    round_ = state.record.rounds[-1]
    rows.action_row(running.round_row, round_, len(round_.actions), state.seats).save()
    return events


def _advance_game(state: TableState, running: RunningGame, now: datetime) -> list[Event]:
    events = running.game.advance()
    record = state.record = running.game.record()
    if not record.is_over:
        running.round_row = rows.round_row(running.row, record.rounds[-1])
        running.round_row.save()
        return events

    rows.fill_in_results(running.row, record, now)
    running.row.save(update_fields=rows.GAME_RESULTS)
    Hand.objects.bulk_create(
        rows.hand_rows(running.row, record, state.seats),
        update_conflicts=True,
        unique_fields=["game", "seat"],
        update_fields=rows.HAND_RESULTS,
    )
    Seat.objects.bulk_update(rows.carry_money_over(record, state.seats), ["money", "out_in_game"])
    state.running = None
    return events

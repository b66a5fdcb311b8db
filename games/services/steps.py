"""A table's steps: deal, take a turn, begin a round, pay out, finish."""

from datetime import datetime
from random import Random

from django.db.models import F

from games import engine
from games.bots import StandardBot
from games.engine import Event
from games.models import Hand, Seat, Table
from games.services import rows
from games.services.chat import tell_table
from games.services.clock import charge_bank, has_timed_out, refill_banks, running_clock
from games.services.events import Finished, SatOut, TimedOut
from games.services.lineup import ending_of, is_waiting_for_players, ready_seats
from games.services.pacing import schedule_next_step
from games.services.state import RunningGame, TableState
from games.services.stays import end_stay


def take_step(state: TableState, now: datetime, *, random: Random | None = None) -> list[Event]:
    """Call it within a transaction. `random` is for repeatable runs; live tables pass none."""
    if state.running is None:
        events = _go_on_from_last_game(state, now, random)
    elif seat := state.to_act:
        events = _act_for(seat, state, state.running.game, now)
    else:
        events = _advance_game(state, state.running, now)
    save_step(state, now)
    return events


def save_step(state: TableState, now: datetime) -> None:
    if state.to_act:
        state.row.turn += 1
    schedule_next_step(state, now)
    state.save()


def take_turn(state: TableState, action: engine.Action, now: datetime) -> list[Event]:
    """An illegal action raises before anything has changed."""
    running = state.running
    assert running, "only a running game has turns"
    events = running.game.act(action)
    charge_bank(state, now)
    round_ = state.follow(running.game).rounds[-1]
    rows.action_row(running.round_row, round_, len(round_.actions), state.seats).save()
    return events


def finish(state: TableState, ending: Table.Ending, now: datetime) -> list[Event]:
    state.row.status = Table.Status.FINISHED
    state.row.ending = ending
    state.row.finished_at = now
    return [Finished()]


def put_aside(*, table_id: str, error: Exception) -> None:
    """Pauses a table whose step failed, so that the dealer goes on with the others."""
    Table.objects.filter(pk=table_id).exclude(status=Table.Status.FINISHED).update(
        status=Table.Status.PAUSED,
        due_at=None,
        failure=type(error).__name__,  # its message, which could name a card, is not for the admin
        version=F("version") + 1,
    )


def _go_on_from_last_game(state: TableState, now: datetime, random: Random | None) -> list[Event]:
    leaving = [seat for seat in state.seats.values() if seat.status == Seat.Status.LEAVING]
    events = [event for seat in leaving for event in end_stay(state, seat, now)]
    if ending := ending_of(state):
        return events + finish(state, ending, now)
    return events if is_waiting_for_players(state) else events + _deal(state, now, random)


def _deal(state: TableState, now: datetime, random: Random | None) -> list[Event]:
    seats = ready_seats(state)
    refill_banks(state, seats)
    game = engine.Table(
        state.row.engine_rules(),
        [engine.Player(seat.number, seat.name, seat.money) for seat in seats],
        games_played=state.row.game_number,
        last_setup=state.record.setup if state.record else None,
    ).next_game(engine.Deck.shuffled(random))
    events = game.advance()
    record = state.follow(game)
    row = rows.game_row(state.row, record, game.deck.order, now)
    row.save()
    Hand.objects.bulk_create(rows.hand_rows(row, record, state.seats))
    round_row = rows.round_row(row, record.rounds[0])
    round_row.save()
    state.running = RunningGame(game, row, round_row)
    state.row.game_number = game.number
    return events


def _act_for(seat: Seat, state: TableState, game: engine.Game, now: datetime) -> list[Event]:
    if seat.is_bot:
        return take_turn(state, StandardBot(state.row.threshold).act(game.view()), now)
    time_out = _time_out(state, seat, now) if running_clock(state) else []
    return time_out + take_turn(state, game.default_action(), now)


def _time_out(state: TableState, seat: Seat, now: datetime) -> list[Event]:
    events: list[Event] = [TimedOut(seat.number)]
    seat.time_outs += 1
    if not has_timed_out(seat):
        events.append(tell_table(state, seat.name, "ran out of time", now))
    else:
        seat.status = Seat.Status.SITTING_OUT
        notice = tell_table(state, seat.name, "ran out of time twice, and sits out", now)
        events += [SatOut(seat.number), notice]
    seat.save(update_fields=["time_outs", "status"])
    return events


def _advance_game(state: TableState, running: RunningGame, now: datetime) -> list[Event]:
    events = running.game.advance()
    record = state.follow(running.game)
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

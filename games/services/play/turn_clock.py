"""A guest's turn clock. When the turn's own seconds are used up, the time bank starts to run."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from games.models import Seat, Table
from games.services.tables.policies import policy_of
from games.services.tables.state import TableState

TIME_OUTS_TO_SIT_OUT = 2
BANK_REGAINED_EACH_GAME = 2
TIME_TO_AGREE = timedelta(seconds=10)
TIME_TO_RECONNECT = timedelta(seconds=5)


class Clock(NamedTuple):
    bank_from: datetime
    ends_at: datetime


def awaits_guest(state: TableState) -> bool:
    """Whether the next step is a guest's turn, or their answer on running it twice."""
    return bool(state.row.run_twice_asked) or is_guests_turn(state)


def is_guests_turn(state: TableState) -> bool:
    """Whether the table waits for a guest to act. It does not for one who is leaving or away."""
    seat = state.to_act
    if seat is None or seat.is_built_in:
        return False
    if seat.status == Seat.Status.SITTING_OUT and policy_of(state.row).blinds_off_absentees:
        return False
    return seat.status != Seat.Status.LEAVING and not has_timed_out(seat)


def has_timed_out(seat: Seat) -> bool:
    """Whether the player has timed out often enough to count as away, until they come back."""
    return seat.time_outs >= TIME_OUTS_TO_SIT_OUT


def running_clock(state: TableState) -> Clock | None:
    table, seat = state.row, state.to_act
    if table.clock_started_at is None or table.status != Table.Status.RUNNING:
        return None
    if seat is None:  # the question of running it twice has no time bank
        ends_at = table.clock_started_at + TIME_TO_AGREE
        return Clock(ends_at, ends_at)
    bank_from = table.clock_started_at + timedelta(seconds=table.turn_seconds)
    return Clock(bank_from, bank_from + timedelta(seconds=seat.time_bank))


def charge_bank(state: TableState, now: datetime) -> None:
    clock, seat = running_clock(state), state.to_act
    if clock and seat and now > clock.bank_from:
        seat.time_bank = max(0, (clock.ends_at - now).total_seconds())
        seat.save(update_fields=["time_bank"])


def refill_banks(state: TableState, seats: list[Seat]) -> None:
    for seat in seats:
        if not seat.is_built_in and seat.time_bank < state.row.time_bank:
            seat.time_bank = min(state.row.time_bank, seat.time_bank + BANK_REGAINED_EACH_GAME)
            seat.save(update_fields=["time_bank"])


@transaction.atomic
def restart_clocks(now: datetime) -> None:
    """After an outage, each player who is to act gets time to reconnect and then a whole turn."""
    start = now + TIME_TO_RECONNECT
    on_clock = Table.objects.filter(due_at__isnull=False, clock_started_at__isnull=False)
    locked = on_clock.order_by("pk").select_for_update(no_key=True).values_list("pk", flat=True)
    on_clock.filter(pk__in=list(locked)).update(
        due_at=start + (F("due_at") - F("clock_started_at")),
        clock_started_at=start,
        version=F("version") + 1,
    )

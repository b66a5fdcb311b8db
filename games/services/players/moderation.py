"""The host's commands about who is at the table. Call each within a transaction."""

from datetime import datetime

from games.engine import Event
from games.models import Player, Seat
from games.services.errors import RefusedError
from games.services.play.built_in_bots import STANDARD, names_for, require_built_in
from games.services.play.lineup import empty_seats
from games.services.play.pacing import save_keeping_deadline
from games.services.players import seating
from games.services.players.chat import host_name, post_host_notice, post_notice
from games.services.tables.events import TableEvent
from games.services.tables.permissions import (
    require_guest,
    require_host,
    require_not_absent_host,
    require_person,
    require_taken,
)
from games.services.tables.state import TableState


def add_bot(
    state: TableState,
    now: datetime,
    *,
    by: int | None,
    strategy: str | None = None,
    seat: int | None = None,
) -> list[Event]:
    seating.require_room_for(state, None)
    require_host(state, by, "add a bot to")
    strategy = STANDARD if strategy is None else strategy
    require_built_in(strategy, state.row)
    wanted = max(empty_seats(state), default=None) if seat is None else seat
    number = seating.require_free_seat(state, wanted)
    names = names_for(state.row, strategy, number)
    name = next(each for each in names if not seating.is_name_taken(state, each))
    bot = Player.objects.create(name=name, kind=Player.Kind.BOT)
    new = Seat(number=number, player=bot, name=name, strategy=strategy)
    new.brought = new.money = state.row.money
    return save_keeping_deadline(
        state, now, *seating.begin_session(state, new, now, by=host_name(state))
    )


def remove(state: TableState, now: datetime, *, by: int | None, seat: int) -> list[Event]:
    """A guest who is removed cannot sit down again until the host readmits them."""
    require_host(state, by, "remove a player from")
    target = require_taken(state, seat)
    if target.player_id == by:
        raise RefusedError("wrong_seat", "That is your own seat. You can leave it.")
    require_not_absent_host(state, target, "remove")
    target.is_barred = not target.is_built_in
    events = seating.give_up_seat(state, target, now)
    if target.is_present:
        notice = f"is removed by the host after this {state.row.deal_noun}"
        events.append(post_notice(state, target.name, notice, now))
    return save_keeping_deadline(state, now, *events)


def readmit(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    require_host(state, by, "readmit players to")
    state.row.seats.update(is_barred=False)
    for seat in state.everybody:
        seat.is_barred = False
    notice = post_host_notice(state, "let removed players sit again", now)
    return save_keeping_deadline(state, now, TableEvent("readmit"), notice)


def mute(state: TableState, now: datetime, *, by: int | None, seat: int, on: bool) -> list[Event]:
    require_host(state, by, "mute a player at")
    target = require_guest(state, seat)
    require_not_absent_host(state, target, "mute")
    target.is_muted = on
    target.save()
    notice = post_notice(state, target.name, "was muted" if on else "can chat again", now)
    return save_keeping_deadline(state, now, TableEvent("mute", seat=seat, on=on), notice)


def lock(state: TableState, now: datetime, *, by: int | None, on: bool) -> list[Event]:
    require_host(state, by, "lock")
    state.row.is_locked = on
    notice = post_host_notice(state, "locked the table" if on else "unlocked the table", now)
    return save_keeping_deadline(state, now, TableEvent("switch", name="locked", on=on), notice)


def allow_spectators(state: TableState, now: datetime, *, by: int | None, on: bool) -> list[Event]:
    require_host(state, by, "say who may watch")
    state.row.allows_watchers = on
    notice = post_host_notice(state, "let spectators in" if on else "shut spectators out", now)
    return save_keeping_deadline(state, now, TableEvent("switch", name="watchers", on=on), notice)


def hand_over(state: TableState, now: datetime, *, by: int | None, seat: int) -> list[Event]:
    require_host(state, by, "hand over")
    return _make_host(state, now, require_person(state, seat).player_id, "is now the host")


def appoint_stand_in(state: TableState, now: datetime, *, seat: Seat) -> list[Event]:
    """If one stand-in follows another, the role still goes back to the original host."""
    state.row.absent_host_id = state.row.absent_host_id or state.row.host_id
    return _make_host(state, now, seat.player_id, "stands in until the host is back")


def restore_host(state: TableState, now: datetime) -> list[Event]:
    return _make_host(state, now, state.row.absent_host_id, "is back, and hosts again")


def _make_host(state: TableState, now: datetime, player_id: int | None, notice: str) -> list[Event]:
    state.row.host_id = player_id
    if state.row.absent_host_id == player_id:
        state.row.absent_host_id = None
    if seat := state.seat_of(player_id):
        seat.is_muted = False  # a muted host would have nobody to unmute them
        seat.save()
    changed = TableEvent("host", seat=seat.number if seat else None)
    return save_keeping_deadline(state, now, changed, post_host_notice(state, notice, now))

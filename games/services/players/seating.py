"""Sitting down, sitting out and leaving. Call each service within a transaction.

A `Seat` row is one session: it begins with a buy-in and ends with a cash-out.
"""

from datetime import datetime

from django.conf import settings

from games import limits
from games.engine import Amount, Event
from games.formats.names import is_reserved, name_key
from games.models import LedgerEntry, Player, Request, Seat, Table
from games.services.errors import RefusedError
from games.services.play.lineup import (
    free_seats,
    has_dealt_last_game,
    is_closed_to_newcomers,
    is_out,
)
from games.services.play.pacing import save_keeping_deadline
from games.services.players import requests
from games.services.players.buy_ins import buy_in_again, require_buy_in, write_in_ledger
from games.services.players.chat import post_notice
from games.services.players.guests import chosen_name, remember_name
from games.services.players.missed_blinds import (
    choose_post_or_wait,
    reconsider_posting,
    set_blinds_owed_on_sitting,
)
from games.services.tables.events import TableEvent
from games.services.tables.permissions import (
    require_newcomer,
    require_seated,
)
from games.services.tables.policies import policy_of
from games.services.tables.state import TableState
from games.services.validation import require_between, require_player_name

_CARRY_OVER = ("brought", "rebought", "money", "out_in_game", "has_played", "time_bank", "is_muted")


def sit(
    state: TableState,
    now: datetime,
    *,
    by: int | None,
    seat: int | None = None,
    name: str | None = None,
    buy_in: Amount | None = None,
    bot: bool = False,
    wait: bool = False,
) -> list[Event]:
    """Seats the caller, or asks the host to. With `wait`, a full table puts them on its list."""
    require_room_for(state, by)
    player = Player.objects.get(pk=require_newcomer(state, by))
    require_takes_newcomers(state.row)
    must_wait = wait and not requests.seats_open_to(state, by)
    number = None if must_wait else require_free_seat(state, seat, by)
    if state.row.is_locked:
        raise RefusedError("table_locked", "The host has locked this table.")
    require_buy_in(state.row, buy_in)

    is_typed = name is not None
    if name is None:
        name = chosen_name(player) or unused_name(state, player.name, number or 1)
    name = require_player_name(name)
    require_may_sit(state, player.pk, name)
    if is_typed:
        remember_name(player, name)

    request = Request(player.pk, "sit", name, buy_in, seat and number, is_program=bot)
    if must_wait or requests.needs_approval(state, by):
        return requests.ask(state, now, request)
    events = take_seat(state, request, now)
    if earlier := requests.request_of(state, by):
        requests.drop(state, earlier)
    return save_keeping_deadline(state, now, *events)


def take_seat(state: TableState, request: Request, now: datetime) -> list[Event]:
    """A seat must be free. If the one that was asked for has gone meanwhile, another is given."""
    require_room_for(state, request.player_id)
    earlier = require_may_sit(state, request.player_id, request.name)
    money, free = require_buy_in(state.row, request.amount), free_seats(state)
    new = Seat(
        number=request.seat if request.seat and request.seat in free else free[0],
        player=Player.objects.get(pk=request.player_id),
        name=request.name,
        is_program=request.is_program,
    )
    new.brought, new.money, new.time_bank = money, money, state.row.time_bank
    if earlier:
        _carry_over(state, earlier, new)
    events = begin_session(state, new, now, earlier, by=request.approved_by)
    if earlier and request.amount:
        events += buy_in_again(state, new, money, now, request.approved_by)
    return events


def sit_under_any_name(state: TableState, now: datetime, *, player: Player) -> list[Event]:
    """Seats a player who clicked one button, and so cannot be asked for another name."""
    is_taken = is_name_taken(state, player.name) or is_reserved(player.name)
    name = unused_name(state, "Guest", 1) if is_taken else player.name
    return sit(state, now, by=player.pk, name=name)


def leave(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    seat = require_seated(state, by, "leave")
    return save_keeping_deadline(state, now, *give_up_seat(state, seat, now))


def sit_out(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    """The player finishes the running game first."""
    seat = require_seated(state, by, "sit out at")
    seat.status = Seat.Status.SITTING_OUT
    seat.save()
    return save_keeping_deadline(state, now, TableEvent("sit_out", seat=seat.number))


def come_back(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    seat = require_seated(state, by, "come back to")
    events: list[Event] = [TableEvent("come_back", seat=seat.number)]
    if seat.status == Seat.Status.SITTING_OUT:
        seat.status, seat.time_outs = Seat.Status.PLAYING, 0
        reconsider_posting(state, seat)
    if seat.is_link_from_host:  # they have not lost the seat after all
        seat.link_hash, seat.is_link_from_host = "", False
        events.append(post_notice(state, seat.name, "is back, so the host's link is void", now))
    seat.save()
    return save_keeping_deadline(state, now, *events)


def wait_for_big_blind(
    state: TableState, now: datetime, *, by: int | None, on: bool
) -> list[Event]:
    """A player who owes a blind posts it and plays at once, unless they choose this."""
    seat = require_seated(state, by, "wait for the big blind at")
    if not seat.owes_blind:
        raise RefusedError("nothing_owed", "You owe no blind.")
    choose_post_or_wait(seat, Seat.Owed.WAIT if on else Seat.Owed.POST)
    seat.save()
    return save_keeping_deadline(
        state, now, TableEvent("wait_for_big_blind", seat=seat.number, on=on)
    )


def require_takes_newcomers(table: Table) -> None:
    if is_closed_to_newcomers(table):
        raise RefusedError("table_locked", "This sit-and-go has started, so nobody can join it.")
    if has_dealt_last_game(table):
        message = f"The last {table.deal_noun} has been dealt, so nobody can join."
        raise RefusedError("table_locked", message)


def require_free_seat(state: TableState, wanted: int | None, player_id: int | None = None) -> int:
    require_takes_newcomers(state.row)
    free = free_seats(state)
    if wanted is not None:
        require_between("seat", wanted, 1, state.row.n_player)
        if wanted not in free:
            raise RefusedError("seat_taken", f"Seat {wanted} is taken.")
    if not free:
        raise RefusedError("table_full", "Every seat is taken.")
    if not requests.seats_open_to(state, player_id):
        raise RefusedError("table_full", "Every free seat is kept for the waiting list.")
    return wanted or free[0]


def require_may_sit(state: TableState, player_id: int, name: str) -> Seat | None:
    """Checks a newcomer's name and money, and returns the session that they would continue."""
    earlier = state.last_seat_of(player_id)
    if earlier and is_out(state, earlier):
        raise RefusedError("no_rebuy", "You have no chips left, and this table has no rebuys.")
    listed = [each.name for each in requests.waiting_list(state) if each.player_id != player_id]
    if is_name_taken(state, name, except_by=earlier) or name_key(name) in map(name_key, listed):
        advice = "Pick another name or, if that seat was yours, ask the host for a link to it."
        raise RefusedError("name_taken", f"Somebody here is called {name}. {advice}")
    return earlier


def is_name_taken(state: TableState, name: str, *, except_by: Seat | None = None) -> bool:
    others = [seat for seat in state.everybody if seat.is_in_standings and seat is not except_by]
    return name_key(name) in {name_key(seat.name) for seat in others}


def unused_name(state: TableState, stem: str, number: int) -> str:
    while is_name_taken(state, f"{stem} {number}"):
        number += 1
    return f"{stem} {number}"


def begin_session(
    state: TableState, seat: Seat, now: datetime, earlier: Seat | None = None, *, by: str = ""
) -> list[Event]:
    """Stores a new seat and its buy-in. The seat is dealt in from the next game."""
    knocked_out = state.seats.get(seat.number)
    gave_way = "is out of chips, and a newcomer takes the seat"
    events = end_session(state, knocked_out, now, gave_way) if knocked_out else []
    seat.table_id = state.row.pk
    seat.first_game = state.row.game_number + 1
    set_blinds_owed_on_sitting(state, seat, earlier)
    seat.save()
    state.seats = dict(sorted((state.seats | {seat.number: seat}).items()))
    write_in_ledger(state, seat, LedgerEntry.Kind.BUY_IN, seat.money, by=by)
    return [
        *events,
        TableEvent("sit", seat=seat.number),
        post_notice(state, seat.name, "sat down", now),
    ]


def give_up_seat(state: TableState, seat: Seat, now: datetime) -> list[Event]:
    """A player who holds cards leaves when the game is over, and their bets stay in the pot.

    In a tournament they also wait for the director, who gives them their place.
    """
    if not (state.is_in_play(seat) or state.row.tournament_id):
        return end_session(state, seat, now)
    seat.status, seat.left_at = Seat.Status.LEAVING, now
    seat.save()
    return [TableEvent("leaving", seat=seat.number)]


def end_session(
    state: TableState, seat: Seat, now: datetime, how: str = "left the table"
) -> list[Event]:
    played_to_end = seat.status != Seat.Status.LEAVING and has_dealt_last_game(state.row)
    # A player who leaves a tournament early takes the lowest open place.
    if policy_of(state.row).plays_to_a_winner and not played_to_end and seat.was_ever_dealt_in():
        seat.out_in_game = seat.out_in_game or state.row.game_number
    return close_session(state, seat, now, how)


def close_session(state: TableState, seat: Seat, now: datetime, how: str) -> list[Event]:
    """Frees the seat and cashes its stack out. `how` is for the chat."""
    seat.status, seat.left_at = Seat.Status.LEFT, seat.left_at or now
    seat.has_played = seat.was_ever_dealt_in()
    seat.save()
    state.departed.append(state.seats.pop(seat.number))
    write_in_ledger(state, seat, LedgerEntry.Kind.CASH_OUT, seat.money)
    how = "was removed by the host" if seat.is_barred else how
    return [TableEvent("stand", seat=seat.number), post_notice(state, seat.name, how, now)]


def unseat_leavers(state: TableState, now: datetime) -> list[Event]:
    leaving = [seat for seat in state.seats.values() if seat.status == Seat.Status.LEAVING]
    return [event for seat in leaving for event in end_session(state, seat, now)]


def require_room_for(state: TableState, player_id: int | None) -> None:
    """Limits a table's seats, since each step copies them all. None stands for a new bot."""
    if player_id is None or all(seat.player_id != player_id for seat in state.everybody):
        if len(state.everybody) >= limits.PLAYERS_A_TABLE:
            message = f"This table has had {limits.PLAYERS_A_TABLE} players, and takes no new ones."
            raise RefusedError("table_full", message)
    elif settings.RATE_LIMITS:
        sessions = state.row.seats.filter(player_id=player_id).count()
        if sessions >= limits.SESSIONS_A_TABLE:
            raise RefusedError("table_full", f"You have sat down here {sessions} times, the most.")


def _carry_over(state: TableState, earlier: Seat, new: Seat) -> None:
    """A player cannot get a fresh stack, refill their time bank or end a mute by leaving."""
    for field in _CARRY_OVER:
        setattr(new, field, getattr(earlier, field))
    new.continues_id = earlier.first_session_id
    earlier.status = Seat.Status.RETURNED
    earlier.save()
    state.departed.remove(earlier)

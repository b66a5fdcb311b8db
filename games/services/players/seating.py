"""What a player does with their seat. Call each within a transaction."""

from datetime import datetime

from games.engine import Event
from games.formats.names import is_reserved
from games.models import Player, Seat
from games.services.errors import RefusedError
from games.services.play.lineup import is_out
from games.services.play.pacing import save_in_stride
from games.services.players import stays
from games.services.players.buy_ins import buy_in_again, require_buy_in
from games.services.players.chat import tell_table
from games.services.players.guests import chosen_name, remember_name
from games.services.players.missed_blinds import choose_way_in, reconsider_way_in
from games.services.tables.events import CameBack, SatOut, WillWait
from games.services.tables.permissions import require_newcomer, require_own_seat, require_staying
from games.services.tables.state import TableState
from games.services.validation import require_player_name

_CARRIED_ON = ("brought", "rebought", "money", "out_in_game", "has_played", "time_bank", "is_muted")


def sit(
    state: TableState,
    now: datetime,
    *,
    by: int | None,
    seat: int | None = None,
    name: str | None = None,
    buy_in: int | None = None,
    bot: bool = False,
) -> list[Event]:
    player = Player.objects.get(pk=require_newcomer(state, by))
    number = stays.require_free_seat(state, seat)
    if state.row.is_locked:
        raise RefusedError("table_locked", "The host has locked this table.")
    earlier = state.last_stay_of(by)
    if earlier and is_out(state, earlier):
        raise RefusedError("no_rebuy", "You have no money left, and this table has no rebuys.")

    money = require_buy_in(state.row, buy_in)
    is_typed = name is not None
    if name is None:
        name = chosen_name(player) or stays.unused_name(state, player.name, number)
    name = require_player_name(name)
    if stays.is_name_taken(state, name, except_by=earlier):
        advice = "Pick another name or, if that seat was yours, ask the host for a link to it."
        raise RefusedError("name_taken", f"Somebody here is called {name}. {advice}")
    if is_typed:
        remember_name(player, name)

    stay = Seat(number=number, player=player, name=name, time_bank=state.row.time_bank)
    stay.brought = stay.money = money
    stay.is_program = bot
    if earlier:
        _carry_on(state, earlier, stay)
    events = stays.begin_stay(state, stay, now, earlier)
    if earlier and buy_in:
        events += buy_in_again(state, stay, buy_in, now)
    save_in_stride(state, now)
    return events


def sit_under_any_name(state: TableState, now: datetime, *, player: Player) -> list[Event]:
    """For a seat that is taken with one click, where there is no asking for another name."""
    is_taken = stays.is_name_taken(state, player.name) or is_reserved(player.name)
    name = stays.unused_name(state, "Guest", 1) if is_taken else player.name
    return sit(state, now, by=player.pk, name=name)


def leave(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    seat = require_staying(require_own_seat(state, by, "leave"))
    events = stays.give_up_seat(state, seat, now)
    save_in_stride(state, now)
    return events


def sit_out(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    """From the next game on."""
    seat = require_staying(require_own_seat(state, by, "sit out at"))
    seat.status = Seat.Status.SITTING_OUT
    seat.save()
    save_in_stride(state, now)
    return [SatOut(seat.number)]


def come_back(state: TableState, now: datetime, *, by: int | None) -> list[Event]:
    seat = require_staying(require_own_seat(state, by, "come back to"))
    events: list[Event] = [CameBack(seat.number)]
    if seat.status == Seat.Status.SITTING_OUT:
        seat.status, seat.time_outs = Seat.Status.PLAYING, 0
        reconsider_way_in(state, seat)
    if seat.is_link_from_host:  # they have not lost the seat after all
        seat.link_hash, seat.is_link_from_host = "", False
        events.append(tell_table(state, seat.name, "is back, so the host's link is void", now))
    seat.save()
    save_in_stride(state, now)
    return events


def wait_for_big_blind(
    state: TableState, now: datetime, *, by: int | None, on: bool
) -> list[Event]:
    """A player who owes a blind posts it and plays at once, unless they choose this."""
    seat = require_staying(require_own_seat(state, by, "wait for the big blind at"))
    if not seat.owes_blind:
        raise RefusedError("nothing_owed", "You owe no blind.")
    choose_way_in(seat, Seat.Owed.WAIT if on else Seat.Owed.POST)
    seat.save()
    save_in_stride(state, now)
    return [WillWait(seat.number, on)]


def _carry_on(state: TableState, earlier: Seat, stay: Seat) -> None:
    """Leaving and coming back is no way to fresh money, a full time bank or a voice."""
    for field in _CARRIED_ON:
        setattr(stay, field, getattr(earlier, field))
    stay.continues_id = earlier.first_stay_id
    earlier.status = Seat.Status.RETURNED
    earlier.save()
    state.departed.remove(earlier)

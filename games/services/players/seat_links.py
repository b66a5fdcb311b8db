"""One-time links that move a seat to another device.

A link from the host must not be a way to somebody's cards. So it is made only while its seat holds
none, the seat sits out until the link is used or its player comes back, and whoever uses it sees
no earlier hand.
"""

from datetime import datetime, timedelta

from games.engine import Event
from games.models import Player, Seat
from games.models.seat import same_player
from games.services.errors import RefusedError
from games.services.play.pacing import save_keeping_deadline
from games.services.players.chat import post_notice
from games.services.players.guests import hash_of, remember_name
from games.services.tables.events import LinkIssued, SeatMoved
from games.services.tables.permissions import (
    require_host,
    require_newcomer,
    require_not_absent_host,
    require_not_leaving,
    require_own_seat,
    require_person,
)
from games.services.tables.state import TableState

LINK_MINUTES = 10


def issue(
    state: TableState, now: datetime, *, by: int | None, token: str, seat: int | None = None
) -> list[Event]:
    """For the caller's own seat or, by the host, for another. It replaces any earlier link."""
    events: list[Event] = []
    if seat is None or (seat in state.seats and state.seats[seat].player_id == by):
        stay = require_not_leaving(require_own_seat(state, by, "move a seat at"))
    else:
        require_host(state, by, "give out a seat at")
        stay = require_person(state, seat)
        require_not_absent_host(state, stay, "give away the seat of")
        if state.is_in_play(stay):
            raise RefusedError("mid_game", f"{stay.name} holds cards. Wait for this game to end.")
        stay.status = Seat.Status.SITTING_OUT
        notice = "sits out: the host made a link that gives this seat to whoever opens it"
        events = [LinkIssued(seat), post_notice(state, stay.name, notice, now)]
    stay.link_hash = hash_of(token)
    stay.link_expires_at = now + timedelta(minutes=LINK_MINUTES)
    stay.is_link_from_host = stay.player_id != by
    stay.save()
    save_keeping_deadline(state, now)
    return events


def claim(state: TableState, now: datetime, *, by: int | None, token: str) -> list[Event]:
    newcomer = Player.objects.get(pk=require_newcomer(state, by))
    seat = require_not_leaving(_linked_seat(state, token, now))
    if seat.is_link_from_host:
        # A sit-and-go has dealt to the seat meanwhile, and nobody has played that hand.
        seat.first_game = state.row.game_number + (not state.is_in_play(seat))
        seat.status, seat.time_outs = Seat.Status.PLAYING, 0
        how = "is back, on another device, by the host's link"
    else:
        # Stays from before a link of the host's are another guest's, and keep their cards hidden.
        state.row.seats.filter(same_player([seat]), player=seat.player_id).update(player=newcomer)
        if state.row.absent_host_id == seat.player_id:
            state.row.absent_host_id = newcomer.pk
        if state.is_host(seat.player_id):
            state.row.host_id = newcomer.pk
        how = "moved to another device"
    seat.player = newcomer
    remember_name(newcomer, seat.name)
    seat.link_hash, seat.is_link_from_host = "", False
    seat.save()
    notice = post_notice(state, seat.name, how, now)
    save_keeping_deadline(state, now)
    return [SeatMoved(seat.number), notice]


def _linked_seat(state: TableState, token: str, now: datetime) -> Seat:
    for seat in state.seats.values():
        if seat.link_hash == hash_of(token) and seat.link_expires_at and now < seat.link_expires_at:
            return seat
    message = f"This link has been used or replaced, or is over {LINK_MINUTES} minutes old."
    raise RefusedError("bad_link", f"{message} Ask for a new one.")

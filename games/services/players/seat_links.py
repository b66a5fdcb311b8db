"""One-time links that pass a seat to another guest, as when its player has lost their browser.

The old session stays its player's, and a new one takes over its chips.

The host must not be able to see somebody's cards with a link. So the host can make a link only
while the seat holds no cards, the seat sits out until the link is used or its player comes back,
and whoever uses the link sees none of the seat's earlier hands.
"""

from copy import copy
from datetime import datetime, timedelta

from django.db.models import Q

from games.engine import Event
from games.models import Entry, Player, Request, Seat, Tournament
from games.models.players.seat import same_player
from games.services.errors import RefusedError
from games.services.play.pacing import save_keeping_deadline
from games.services.players import requests
from games.services.players.chat import post_notice
from games.services.players.guests import hash_of, remember_name
from games.services.tables.events import TableEvent
from games.services.tables.permissions import (
    require_host,
    require_newcomer,
    require_not_absent_host,
    require_not_leaving,
    require_person,
    require_seated,
)
from games.services.tables.state import TableState

LINK_MINUTES = 10


def issue(
    state: TableState, now: datetime, *, by: int | None, token: str, seat: int | None = None
) -> list[Event]:
    """Makes a link to the caller's seat or, for the host, to any seat. Earlier links lapse."""
    events: list[Event] = []
    if seat is None or (seat in state.seats and state.seats[seat].player_id == by):
        linked = require_seated(state, by, "move a seat at")
        _require_no_way_round_approval(state, by)
    else:
        require_host(state, by, "give out a seat at")
        linked = require_person(state, seat)
        require_not_absent_host(state, linked, "give away the seat of")
        if state.is_in_play(linked):
            raise RefusedError(
                "mid_game", f"{linked.name} holds cards. Wait until they are played."
            )
        linked.status = Seat.Status.SITTING_OUT
        notice = "sits out: the host made a link that gives this seat to whoever opens it"
        events = [TableEvent("seat_link", seat=seat), post_notice(state, linked.name, notice, now)]
    linked.link_hash = hash_of(token)
    linked.link_expires_at = now + timedelta(minutes=LINK_MINUTES)
    linked.is_link_from_host = linked.player_id != by
    linked.save()
    return save_keeping_deadline(state, now, *events)


def claim(state: TableState, now: datetime, *, by: int | None, token: str) -> list[Event]:
    """Under approval, a link that the host did not make needs it too: it could go to anybody."""
    newcomer, link_hash = require_newcomer(state, by), hash_of(token)
    seat = linked_seat(state, link_hash, now)
    is_from_host = seat.is_link_from_host or state.is_host(seat.player_id)
    is_from_host |= seat.player_id == state.row.absent_host_id
    if requests.needs_approval(state, by) and not is_from_host:
        return requests.ask(state, now, Request(newcomer, "move", seat.name, link_hash=link_hash))
    if earlier := requests.request_of(state, by):
        requests.drop(state, earlier)
    return save_keeping_deadline(state, now, *move_seat(state, newcomer, link_hash, now))


def move_seat(state: TableState, player_id: int, link_hash: str, now: datetime) -> list[Event]:
    newcomer, old = Player.objects.get(pk=player_id), linked_seat(state, link_hash)
    if old.entry_id:
        _move_entry(state, old, newcomer)
    if asked := requests.request_of(state, old.player_id):
        requests.drop(state, asked)
    seat = _next_session(old, newcomer)
    if old.is_link_from_host:
        # A tournament deals to a seat that sits out. Nobody has played that hand, so they may.
        seat.first_game = state.row.game_number + (not state.is_in_play(old))
        seat.status, seat.time_outs = Seat.Status.PLAYING, 0
        how = "is back, on another device, by the host's link"
    else:
        how = "moved to another device"
    _take_over(state, old, seat)
    if not old.is_link_from_host:
        _pass_on_rights(state, old, newcomer)
    remember_name(newcomer, seat.name)
    return [TableEvent("seat_moved", seat=seat.number), post_notice(state, seat.name, how, now)]


def linked_seat(state: TableState, link_hash: str, now: datetime | None = None) -> Seat:
    """Without `now`, the link's age does not matter: it was opened in time, and then approved."""
    for seat in state.seats.values():
        is_too_old = now and seat.link_expires_at and now >= seat.link_expires_at
        if seat.link_hash == link_hash and not is_too_old:
            return require_not_leaving(seat)
    message = f"This link has been used or replaced, or is over {LINK_MINUTES} minutes old."
    raise RefusedError("bad_link", f"{message} Ask for a new one.")


def _require_no_way_round_approval(state: TableState, by: int | None) -> None:
    """A tournament's host may be at another table, so a request at this one would go unseen."""
    tournament = Tournament.objects.filter(pk=state.row.tournament_id, approves_buy_ins=True)
    if not state.is_host(by) and tournament.exists():
        message = "The host approves who plays here, so only the host can make a link to a seat."
        raise RefusedError("not_host", f"{message} For another device of yours, use a code.")


def _move_entry(state: TableState, seat: Seat, newcomer: Player) -> None:
    """Somebody who has lost their seat may have asked to enter anew, and that request goes."""
    entries = Entry.objects.filter(tournament=state.row.tournament_id)
    entries.filter(player=newcomer, buy_ins=0, is_removed=False).delete()
    if entries.filter(player=newcomer).exists():
        raise RefusedError("already_seated", "You have an entry of your own in this tournament.")
    entries.filter(seats=seat).update(player=newcomer)


def _next_session(old: Seat, newcomer: Player) -> Seat:
    """The newcomer's unsaved session, with all that the old one has and owes."""
    old.has_played, old.link_hash = old.was_ever_dealt_in(), ""
    seat = copy(old)
    seat.pk, seat._state.adding, seat.player, seat.is_link_from_host = None, True, newcomer, False
    seat.continues_id, seat.taken_from_id = old.first_session_id, old.pk
    return seat


def _take_over(state: TableState, old: Seat, seat: Seat) -> None:
    """A running hand belongs to the session that finishes it."""
    is_in_play = state.is_in_play(old)
    old.status = Seat.Status.RETURNED
    old.save()
    seat.save()
    state.seats[seat.number] = seat
    if is_in_play:
        old.hands.filter(game__finished_at=None).update(seat=seat)


def _pass_on_rights(state: TableState, old: Seat, newcomer: Player) -> None:
    """Shares only the cards that the giver could see, so none from before a host's link."""
    giver, table = old.player_id, state.row
    seen = table.seats.filter(same_player([old]), Q(player=giver) | Q(shared_with=giver))
    seen.update(shared_with=newcomer)
    if table.absent_host_id == giver:
        table.absent_host_id = newcomer.pk
    if state.is_host(giver) and not old.entry_id:
        table.host_id = newcomer.pk

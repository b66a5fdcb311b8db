"""Appoints a stand-in for a host who stays away, and gives the role back when the host returns.

Presence means an open socket, so these deadlines are not stored. After a restart, the players'
sockets reconnect and start them again.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from games.engine import Event
from games.live.dealer.deadlines import Deadlines
from games.models import Seat
from games.services.play.turn_clock import has_timed_out
from games.services.players.moderation import appoint_stand_in, restore_host
from games.services.tables.state import TableState

MAX_ABSENCE = timedelta(minutes=2)


class AbsentHosts(Deadlines):
    def __init__(self, is_present: Callable[[str, int | None], bool]) -> None:
        super().__init__()
        self._is_present = is_present

    def update(self, state: TableState, now: datetime) -> None:
        """Starts or ends the wait for a table's host."""
        if self._is_host_back(state):
            self.deadlines[state.row.id] = now
        elif self._stand_in(state):
            self.deadlines.setdefault(state.row.id, now + MAX_ABSENCE)
        else:
            self.deadlines.pop(state.row.id, None)

    def change_host(self, state: TableState, now: datetime) -> list[Event]:
        if self._is_host_back(state):
            return restore_host(state, now)
        stand_in = self._stand_in(state)
        return appoint_stand_in(state, now, seat=stand_in) if stand_in else []

    def _is_host_back(self, state: TableState) -> bool:
        absent = state.row.absent_host_id
        return absent is not None and not state.row.is_finished and self._is_here(state, absent)

    def _stand_in(self, state: TableState) -> Seat | None:
        """If the host is away, picks the longest-seated person here. Active players come first."""
        needs_no_host = state.row.is_finished or state.row.tournament_id
        if needs_no_host or self._is_here(state, state.row.host_id):
            return None
        # A bot would never start or resume the table, and a guest with a token may be a bot.
        guests = [seat for seat in state.seats.values() if not seat.is_bot]
        people = [seat for seat in guests if not seat.player.is_from_api]
        here = [
            seat
            for seat in people or guests
            if seat.status != Seat.Status.LEAVING and self._is_here(state, seat.player_id)
        ]
        return min(
            here, key=lambda seat: (seat.status != Seat.Status.PLAYING, seat.pk), default=None
        )

    def _is_here(self, state: TableState, player_id: int | None) -> bool:
        """An open page does not count if its player keeps timing out."""
        seat = state.seat_of(player_id)
        return self._is_present(state.row.id, player_id) and not (seat and has_timed_out(seat))

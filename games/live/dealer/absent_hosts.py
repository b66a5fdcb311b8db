"""Finds a stand-in for a host who stays away, and gives the role back when they return.

Being here means having a socket open, which only this process knows. So these deadlines are not
stored: after a restart, the players' sockets come back and start them again.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from games.engine import Event
from games.models import Seat
from games.services.play.turn_clock import has_timed_out
from games.services.players.moderation import appoint_stand_in, restore_host
from games.services.tables.state import TableState

LONGEST_ABSENCE = timedelta(minutes=2)


class AbsentHosts:
    def __init__(self, is_present: Callable[[str, int | None], bool]) -> None:
        self._is_present = is_present
        self._deadlines: dict[str, datetime] = {}

    @property
    def next_due(self) -> datetime | None:
        return min(self._deadlines.values(), default=None)

    def notice(self, state: TableState, now: datetime) -> None:
        """Starts or ends the wait for a table's host."""
        if self._is_host_back(state):
            self._deadlines[state.row.pk] = now
        elif self._heir(state):
            self._deadlines.setdefault(state.row.pk, now + LONGEST_ABSENCE)
        else:
            self._deadlines.pop(state.row.pk, None)

    def take_overdue(self, now: datetime) -> list[str]:
        overdue = [table_id for table_id, due in self._deadlines.items() if due <= now]
        for table_id in overdue:
            del self._deadlines[table_id]
        return overdue

    def pass_role_on(self, state: TableState, now: datetime) -> list[Event]:
        if self._is_host_back(state):
            return restore_host(state, now)
        heir = self._heir(state)
        return appoint_stand_in(state, now, seat=heir) if heir else []

    def _is_host_back(self, state: TableState) -> bool:
        absent = state.row.absent_host_id
        return absent is not None and not state.row.is_finished and self._is_here(state, absent)

    def _heir(self, state: TableState) -> Seat | None:
        """While the host is away: of the people who are here, the longest seated who plays."""
        if state.row.is_finished or self._is_here(state, state.row.host_id):
            return None
        # A bot would never start or resume the table, and a token's holder may well be one.
        guests = [seat for seat in state.seats.values() if not seat.is_bot]
        people = [seat for seat in guests if not seat.player.token_hash]
        here = [
            seat
            for seat in people or guests
            if seat.status != Seat.Status.LEAVING and self._is_here(state, seat.player_id)
        ]
        return min(
            here, key=lambda seat: (seat.status != Seat.Status.PLAYING, seat.pk), default=None
        )

    def _is_here(self, state: TableState, player_id: int | None) -> bool:
        """A page that was left open does not count, once its player's clock has shown it."""
        seat = state.seat_of(player_id)
        return self._is_present(state.row.pk, player_id) and not (seat and has_timed_out(seat))

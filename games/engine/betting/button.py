"""Where the button and the blinds go from one game to the next.

The big blind leads: it always moves to the next player. The small blind and the button follow it,
seat for seat, even onto a seat that has emptied. They are then "dead".
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Latecomers:
    """The seats that owe a blind: they joined a running table, or were away for theirs."""

    posting: Collection[int] = ()
    """These post a big blind out of turn, and play at once."""
    waiting: Collection[int] = ()
    """These are not dealt in until the big blind reaches them."""
    just_paid: Collection[int] = ()
    """The last big blind, who has sat down again, perhaps in another seat."""
    missed_small_blind: Collection[int] = ()

    def __contains__(self, seat: int) -> bool:
        return seat in self.posting or seat in self.waiting


NOBODY_LATE = Latecomers()


@dataclass(frozen=True)
class Positions:
    """Seat numbers. 0 means that a game has no such position."""

    button: int = 0
    small_blind: int = 0
    big_blind: int = 0


@dataclass(frozen=True)
class Seating:
    positions: Positions
    dealt_in: list[int]
    posting: list[int]
    """The latecomers who pay a big blind out of turn."""
    posting_dead: Sequence[int] = ()
    """Those who make up for a small blind that they missed."""


def next_seating(ready: Collection[int], last: Positions | None, late: Latecomers) -> Seating:
    """`ready` is the seats of those who want to play: two or more."""
    if last is None or not last.big_blind:
        return Seating(_first_positions(sorted(ready)), sorted(ready), [])

    big_blind = next_seat([seat for seat in ready if seat not in late.just_paid], last.big_blind)
    if sum(seat not in late for seat in ready) < 2:
        late = Latecomers()  # with no game running to be late for, the table starts afresh
    dealt_in = [seat for seat in sorted(ready) if seat == big_blind or seat not in late.waiting]
    posting = [seat for seat in dealt_in if seat in late and seat != big_blind]
    at = _following(last, big_blind, dealt_in)
    out_of_blinds = [seat for seat in dealt_in if seat not in (at.small_blind, at.big_blind)]
    posting_dead = [seat for seat in out_of_blinds if seat in late.missed_small_blind]
    return Seating(at, dealt_in, posting, posting_dead)


def next_seat(seats: Collection[int], after: int) -> int:
    """The first of these seats clockwise from `after`."""
    return min(seats, key=lambda seat: (seat <= after, seat))


def is_between(seat: int, start: int, end: int) -> bool:
    """Whether the seat lies clockwise from `start` to `end`, excluding both."""
    return start < seat < end if start < end else seat > start or seat < end


def _first_positions(seats: list[int]) -> Positions:
    """The lowest seat has the button, which heads-up is the small blind too."""
    small_blind, big_blind = seats[:2] if len(seats) == 2 else seats[1:3]
    return Positions(seats[0], small_blind, big_blind)


def _following(last: Positions, big_blind: int, dealt_in: list[int]) -> Positions:
    if len(dealt_in) == 2:
        other = next_seat(dealt_in, big_blind)
        return Positions(other, other, big_blind)
    small_blind, button = last.big_blind, last.small_blind
    if not is_between(button, big_blind, small_blind):
        # The big blind has caught the button up, as it can when a third player joins two.
        button = max(dealt_in, key=lambda seat: (seat < small_blind, seat))
    return Positions(button, small_blind, big_blind)

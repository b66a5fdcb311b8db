"""What a game starts from, beside its players and its deck."""

from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True)
class Setup:
    first_seat: int
    """Turns go round from here."""

    def passes_over(self, seat: int, last: "Setup | None") -> bool:
        """Whether a player who is not dealt in misses a big blind, and so owes one."""
        return False

    def had_big_blind(self, seat: int) -> bool:
        """Whether the next game's small blind is due from this seat."""
        return False


@dataclass(frozen=True)
class Latecomers:
    """The seats that owe a blind: they joined a running table, or were away for theirs."""

    posting: Collection[int] = ()
    """Pays a big blind out of turn, and plays at once."""
    waiting: Collection[int] = ()
    """Is not dealt in until the big blind arrives."""
    just_paid: Collection[int] = ()
    """The last big blind, who has sat down again, perhaps in another seat."""
    missed_small_blind: Collection[int] = ()

    def __contains__(self, seat: int) -> bool:
        return seat in self.posting or seat in self.waiting


NOBODY_LATE = Latecomers()


def next_seat(seats: Collection[int], after: int) -> int:
    """The first of these seats, going clockwise."""
    return min(seats, key=lambda seat: (seat <= after, seat))


def is_between(seat: int, start: int, end: int) -> bool:
    """Going clockwise, and counting neither end."""
    return start < seat < end if start < end else seat > start or seat < end

"""Who is ahead at a table."""

from collections.abc import Collection

from games.models import Seat


def places(seats: Collection[Seat]) -> dict[int, int]:
    """Each seat's place after the last finished game: by money, then by who lasted longer.

    Players who are level share a place.
    """

    def standing(seat: Seat) -> tuple[int, int]:
        return seat.money, seat.out_in_game or 0

    best_first = sorted(map(standing, seats), reverse=True)
    return {seat.number: best_first.index(standing(seat)) + 1 for seat in seats}

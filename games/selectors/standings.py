"""Who is ahead at a table."""

from collections.abc import Iterable

from games.models import Seat


def places(stays: Iterable[Seat]) -> dict[Seat, int]:
    """Places after the last finished game, best first: by money less rebuys, then by who lasted
    longer. Players who are level share a place.
    """

    def standing(seat: Seat) -> tuple[int, int]:
        return seat.money - seat.rebought, seat.out_in_game or 0

    seats = sorted((seat for seat in stays if seat.is_in_standings), key=standing, reverse=True)
    best_first = list(map(standing, seats))
    return {seat: best_first.index(standing(seat)) + 1 for seat in seats}

"""Where a player sits in a hand, counted from the button."""

from collections.abc import Iterable
from enum import StrEnum

from games.engine import GameRecord, Positions


class Position(StrEnum):
    """In the order of play before the flop."""

    EARLY = "early"
    MIDDLE = "middle"
    CUTOFF = "cutoff"
    BUTTON = "button"
    SMALL_BLIND = "small_blind"
    BIG_BLIND = "big_blind"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


def positions_of(game: GameRecord) -> dict[int, Position]:
    """By seat. It is empty for a game without a button.

    Heads-up, the small blind is the button. If the button's seat is empty, whoever acts last has
    it. Those before the cutoff are half early and half middle, and an odd one is middle.
    """
    return positions_at(game.setup.positions, game.players_by_seat) if game.rules.has_blinds else {}


def positions_at(at: Positions, dealt_in: Iterable[int]) -> dict[int, Position]:
    blinds = {at.small_blind: Position.SMALL_BLIND, at.big_blind: Position.BIG_BLIND}
    if at.small_blind == at.button != at.big_blind:
        del blinds[at.small_blind]
    seats = sorted(dealt_in, key=lambda seat: (seat <= at.button, seat))
    others = [seat for seat in seats if seat not in blinds]
    before_cutoff = len(others) - 2
    from_last = [Position.BUTTON, Position.CUTOFF] + [Position.MIDDLE] * ((before_cutoff + 1) // 2)
    named = dict(zip(reversed(others), from_last, strict=False)) | blinds
    return {seat: named.get(seat, Position.EARLY) for seat in seats}

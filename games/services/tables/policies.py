"""How a tournament, a cash game and a classic table differ. `Table.levels` has their stakes."""

import math

from games.engine import GameRecord
from games.models import Seat, Table


class Policy:
    """The classic table: players come and go, and all start with the same stack."""

    has_late_entry = True
    has_top_ups = False
    blinds_off_absentees = False
    """A player who sits out is still dealt in, pays the blinds and folds."""
    plays_to_a_winner = False
    """The table needs no limit on its games, and a player who leaves is knocked out."""

    def standing(self, seat: Seat) -> tuple[float, ...]:
        """A key to sort players by. The highest is in first place."""
        return seat.money - seat.rebought, seat.out_in_game or 0

    def ends_with_one_left(self, last_game: GameRecord | None, busted: list[Seat]) -> bool:
        """Only if the last game busted everybody else. If they walked away, the table waits."""
        survivors = [player for player in last_game.players if player.money] if last_game else []
        return bool(busted) and len(survivors) < 2


class CashGame(Policy):
    has_top_ups = True

    def standing(self, seat: Seat) -> tuple[float, ...]:
        return seat.net, seat.out_in_game or 0


class Tournament(Policy):
    """Any table of a tournament. A sit-and-go is the only table of its own."""

    has_late_entry = False
    blinds_off_absentees = True
    plays_to_a_winner = True

    def standing(self, seat: Seat) -> tuple[float, ...]:
        """Of the players whom one game knocks out, the one who began it with more is higher.

        Of the players who walk away between the same two games, the last to go is higher.
        """
        has_given_up = seat.out_in_game and seat.money
        gave_up_at = seat.left_at.timestamp() if seat.left_at and has_given_up else 0
        return seat.out_in_game or math.inf, gave_up_at, seat.money, seat.out_with

    def ends_with_one_left(self, last_game: GameRecord | None, busted: list[Seat]) -> bool:
        return True


TOURNAMENT = Tournament()
_BY_FORMAT = {"": Policy(), Table.Format.CASH: CashGame(), Table.Format.SIT_AND_GO: TOURNAMENT}


def policy_of(table: Table) -> Policy:
    return _BY_FORMAT[table.format]

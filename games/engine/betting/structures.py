"""Betting structures: how large a bet may be. `BettingRound` does the rest."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from games.engine.betting.round import BettingRound
    from games.engine.player import Player


@dataclass(frozen=True)
class Betting:
    """With nothing overridden, a player may bet from one big blind to all that they have."""

    name: ClassVar[str]
    label: ClassVar[str]
    how_to_bet: ClassVar[str] = (
        "Check, or bet at least the big blind. "
        "Facing a bet, fold, call, or raise by at least the last bet or raise."
    )
    """For the rules on a table's page."""

    def min_bet(self, round_number: int, big_blind: int) -> int:
        return big_blind

    def min_raise_over(self, blind: int, min_bet: int) -> int:
        """A straddle is the new big blind, so the minimum raise doubles it."""
        return max(blind, min_bet)

    def limits(self, round_: "BettingRound", player: "Player") -> tuple[int, int]:
        """The least and the most to bet, or to raise by. The round holds both to their stack."""
        return round_.min_raise, player.money

    def is_full_raise(self, amount: int, min_raise: int) -> bool:
        """Whether a bet that has grown by this amount lets a player who has acted raise again."""
        return amount >= min_raise

    def is_capped(self, bets: int, players: int) -> bool:
        """Whether a round's last raise has been made, with this many players able to bet."""
        return False


class NoLimit(Betting):
    name, label = "no_limit", "No-Limit"


class PotLimit(Betting):
    name, label = "pot_limit", "Pot-Limit"
    how_to_bet = f"{Betting.how_to_bet} The maximum is the size of the pot after your call."

    def limits(self, round_: "BettingRound", player: "Player") -> tuple[int, int]:
        """A raise first calls, and then adds at most the whole pot with that call in it."""
        call = round_.highest_bet - player.bet
        return round_.min_raise, max(round_.min_raise, round_.pot + call)


@dataclass(frozen=True)
class FixedLimit(Betting):
    name, label = "fixed_limit", "Fixed-Limit"
    how_to_bet = (
        "Each bet or raise is one big blind, and two on the turn and the river. "
        "With three or more players, a round has at most a bet and three raises."
    )

    cap: int = field(default=4, compare=False)
    """A bet and three raises. Some card rooms allow four, so imports take a cap of five."""

    def min_bet(self, round_number: int, big_blind: int) -> int:
        return big_blind if round_number <= 2 else 2 * big_blind

    def min_raise_over(self, blind: int, min_bet: int) -> int:
        """A straddle counts as the first raise, and the size of a bet stays the same."""
        return min_bet

    def limits(self, round_: "BettingRound", player: "Player") -> tuple[int, int]:
        """An all-in of less than half a bet does not count, so the next player completes it."""
        size = round_.last_full_bet + round_.min_raise - round_.highest_bet
        return size, size

    def is_full_raise(self, amount: int, min_raise: int) -> bool:
        return 2 * amount >= min_raise

    def is_capped(self, bets: int, players: int) -> bool:
        return bets >= self.cap and players > 2


NO_LIMIT, POT_LIMIT, FIXED_LIMIT = NoLimit(), PotLimit(), FixedLimit()
STRUCTURES = {each.name: each for each in (NO_LIMIT, POT_LIMIT, FIXED_LIMIT)}

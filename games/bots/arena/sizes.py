"""Fits a run's tables, blocks and deals to the bots that are in it."""

from dataclasses import dataclass, replace
from math import ceil

from games.bots.arena.match import LONGEST_DEFAULT_BLOCK, Match

DEALS, DEALS_AT_SEVERAL_TABLES = 10_000, 1_000
MOST_AT_ONE_TABLE = 10
USUAL_SEATS = 5  # it divides every round number of deals
FEWEST_BLOCKS = 20
FEWEST_MEETINGS = 10


@dataclass(frozen=True)
class Sizes:
    """What was asked for. None leaves it to the number of bots."""

    deals: int | None = None
    block: int | None = None
    seats: int | None = None

    def fit(self, match: Match) -> tuple[Match, int]:
        """The match with its tables and blocks, and how many deals each bot plays."""
        bots, seats = len(match.recipes), self._seats(match)
        if seats >= bots:
            deals = self.deals or DEALS
            return replace(match, block=self.block or _block(deals, FEWEST_BLOCKS)), deals
        # A bot plays each block at `seats` tables, so both numbers go up to a multiple of that.
        share = ceil((self.deals or DEALS_AT_SEVERAL_TABLES) / seats)
        # Each pair should meet so often that one meeting more or less hardly counts.
        blocks = max(FEWEST_BLOCKS, FEWEST_MEETINGS * (bots - 1) // (seats * (seats - 1)))
        at_a_table = ceil(self.block / seats) if self.block else _block(share, blocks)
        return replace(match, table_size=seats, block=at_a_table * seats), share * seats

    def _seats(self, match: Match) -> int:
        bots, most = len(match.recipes), match.rules.max_players()
        fits = not match.is_league or bots <= min(most, MOST_AT_ONE_TABLE)
        return self.seats or (bots if fits else min(most, USUAL_SEATS))


def _block(deals: int, blocks: int) -> int:
    """A short run has short blocks, so that there are enough of them for an interval."""
    return max(1, min(LONGEST_DEFAULT_BLOCK, deals // blocks))

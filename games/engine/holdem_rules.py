"""A Hold'em table's choices, and the games that follow from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from games.engine.blinds import HoldemSetup, Stakes
from games.engine.button import next_seating
from games.engine.deck import Deck
from games.engine.game import Rules
from games.engine.holdem import HoldemGame
from games.engine.player import Player
from games.engine.setup import NOBODY_LATE, Latecomers, Setup

HOLDEM_MONEY = 200


@dataclass(frozen=True)
class Level:
    from_game: int
    stakes: Stakes


@lru_cache  # every view of a table lists them
def rising_levels(first: Stakes, *, games_each: int, all_money: int) -> tuple[Level, ...]:
    """A sit-and-go's schedule. It ends where one of the last two players is always all-in."""
    levels: list[Level] = []
    for stakes in first.rising():
        levels.append(Level(1 + games_each * len(levels), stakes))
        if 2 * stakes.big_blind >= all_money:
            break
    return tuple(levels)


@dataclass(frozen=True)
class HoldemRules(Rules):
    levels: tuple[Level, ...] = (Level(1, Stakes()),)
    """A cash game has one."""

    def stakes_in(self, game_number: int) -> Stakes:
        return next(each.stakes for each in reversed(self.levels) if each.from_game <= game_number)

    def next_game(
        self,
        players: Iterable[Player],
        deck: Deck,
        *,
        number: int,
        last: Setup | None,
        late: Latecomers = NOBODY_LATE,
    ) -> HoldemGame:
        ready = {player.seat: player for player in players}
        positions = last.positions if isinstance(last, HoldemSetup) else None
        seating = next_seating(ready, positions, late)
        setup = HoldemSetup.of(seating, self.stakes_in(number))
        return HoldemGame([ready[seat] for seat in seating.dealt_in], deck, setup, number=number)

    def new_game(
        self, players: Iterable[Player], deck: Deck, *, number: int, setup: Setup
    ) -> HoldemGame:
        assert isinstance(setup, HoldemSetup)
        return HoldemGame(players, deck, setup, number=number)

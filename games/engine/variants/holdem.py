"""Texas Hold'em, from which every other game with blinds is derived."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine.betting.blinds import Stakes
from games.engine.betting.button import NOBODY_LATE, Latecomers, next_seating
from games.engine.betting.structures import NO_LIMIT, Betting
from games.engine.cards.deck import Deck
from games.engine.errors import PokerError
from games.engine.holdem_game import HoldemGame
from games.engine.player import Player
from games.engine.rules import Rules, Street
from games.engine.setup import Setup


@dataclass(frozen=True)
class HoldemRules(Rules):
    name, label = "holdem", "Hold'em"
    streets = (Street("pre-flop", 0), Street("flop", 3), Street("turn", 1), Street("river", 1))
    seats = 10
    usual_stack = 200
    has_blinds = True

    stakes: Stakes = Stakes()
    betting: Betting = NO_LIMIT

    def __post_init__(self) -> None:
        if self.stakes.big_blind < 1 or min(self.stakes.small_blind, self.stakes.ante) < 0:
            raise PokerError("the big blind is at least $1, and no forced bet is negative")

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
        seating = next_seating(ready, last.positions if last else None, late)
        dealt_in = [ready[seat] for seat in seating.dealt_in]
        setup = Setup.with_blinds(seating, self.stakes)
        return self.new_game(dealt_in, deck, number=number, setup=setup)

    def new_game(
        self, players: Iterable[Player], deck: Deck, *, number: int, setup: Setup
    ) -> HoldemGame:
        return HoldemGame(players, deck, self, setup, number=number)

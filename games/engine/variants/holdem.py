"""Texas Hold'em, from which every other game with blinds is derived."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from games.engine.betting.blinds import Stakes
from games.engine.betting.button import NOBODY_LATE, Latecomers, next_seat, next_seating
from games.engine.betting.round import BettingRound
from games.engine.betting.structures import NO_LIMIT, Betting
from games.engine.cards.deck import Deck
from games.engine.errors import PokerError
from games.engine.holdem_game import HoldemGame
from games.engine.player import Player
from games.engine.rules import Rules, Street
from games.engine.setup import NO_OPTIONS, Options, Setup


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

    def bet_limits(self, player: Player, round_: BettingRound) -> tuple[int, int]:  # type: ignore[override]
        return self.betting.limits(round_, player)

    def next_game(
        self,
        players: Iterable[Player],
        deck: Deck,
        *,
        number: int,
        last: Setup | None,
        late: Latecomers = NOBODY_LATE,
        options: Options = NO_OPTIONS,
    ) -> HoldemGame:
        ready = {player.seat: player for player in players}
        if options.bomb_pot_ante:
            setup = Setup.bomb_pot(ready, options.bomb_pot_ante, last)
            if options.double_board and self._can_deal_two_boards(len(ready)):
                setup = replace(setup, boards=2)
        else:
            seating = next_seating(ready, last.last_blinds if last else None, late)
            ready = {seat: ready[seat] for seat in seating.dealt_in}
            straddler = self._straddler(ready, seating.positions.big_blind, options)
            setup = Setup.with_blinds(seating, self.stakes, straddler)
        if options.runs_twice or options.allows_rabbit:
            setup = replace(
                setup, runs_twice=options.runs_twice, allows_rabbit=options.allows_rabbit
            )
        return self.new_game(ready.values(), deck, number=number, setup=setup)

    def new_game(
        self, players: Iterable[Player], deck: Deck, *, number: int, setup: Setup
    ) -> HoldemGame:
        return HoldemGame(players, deck, self, setup, number=number)

    def _can_deal_two_boards(self, players: int) -> bool:
        """The second board starts after the first round, so that round must deal no card."""
        cards_left = len(self.deck) - players * self.hole_cards
        return not self.streets[0].cards and 0 < 2 * self.board_cards() <= cards_left

    def _straddler(
        self, dealt_in: dict[int, Player], big_blind: int, options: Options
    ) -> int | None:
        if not options.straddlers or len(dealt_in) < 3:
            return None
        seat = next_seat(dealt_in, big_blind)
        can_afford = dealt_in[seat].money > self.stakes.straddle
        return seat if seat in options.straddlers and can_afford else None

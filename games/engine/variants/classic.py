"""The classic game: two rounds, in each of which every player bets or folds once."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine.betting.actions import Action, ActionKind, Legal
from games.engine.betting.button import NOBODY_LATE, Latecomers
from games.engine.cards.deck import Deck
from games.engine.errors import PokerError
from games.engine.events import Dealt, Event, RoundBegan, Won, event_of
from games.engine.game import Game
from games.engine.player import Player
from games.engine.round import Round
from games.engine.rules import Rules, Street
from games.engine.setup import NO_OPTIONS, Options, Setup

MAX_PLAYERS = 23  # with two cards each and a board of five, all that one deck serves


@dataclass(frozen=True)
class ClassicRules(Rules):
    name, label = "classic", "Classic"
    streets = (Street("round 1", 3), Street("round 2", 2))
    seats = MAX_PLAYERS
    usual_stack = 10
    has_blinds = False
    numbers_ranks = True
    how_to_win = "The best five cards take every loser's bets. Equal hands share them."

    fixed_bet: int | None = None

    def __post_init__(self) -> None:
        if self.fixed_bet is not None and self.fixed_bet < 1:
            raise PokerError("a fixed bet is at least $1")

    @classmethod
    def full_label(cls) -> str:
        return "Two-round poker (classic)"

    def bet_limits(self, player: Player, round_: Round) -> tuple[int, int]:
        return (self.fixed_bet, self.fixed_bet) if self.fixed_bet else (1, player.money)

    def next_game(
        self,
        players: Iterable[Player],
        deck: Deck,
        *,
        number: int,
        last: Setup | None,
        late: Latecomers = NOBODY_LATE,
        options: Options = NO_OPTIONS,
    ) -> "ClassicGame":
        setup = Setup(last.first_seat + 1 if last else 1)
        return self.new_game(players, deck, number=number, setup=setup)

    def new_game(
        self, players: Iterable[Player], deck: Deck, *, number: int, setup: Setup
    ) -> "ClassicGame":
        return ClassicGame(players, deck, self, setup, number=number)


class ClassicGame(Game):
    rules: ClassicRules

    def __init__(
        self,
        players: Iterable[Player],
        deck: Deck,
        rules: ClassicRules | None = None,
        setup: Setup | None = None,
        *,
        number: int = 1,
    ) -> None:
        super().__init__(players, deck, rules or ClassicRules(), setup or Setup(), number=number)
        self.setup = Setup(self.first_seat)  # the seat that was asked for may be empty

    def _legal_actions(self, player: Player) -> Legal:
        round_ = self.rounds[-1]
        return {"fold": {}, "bet": round_.totals(player, *self.rules.bet_limits(player, round_))}

    def _apply(self, player: Player, action: Action) -> list[Event]:
        if action.kind == ActionKind.BET:
            self.rounds[-1].put_in(player, action.amount)
        else:
            player.fold()
            # In round 1 the last player still decides. Later they win at once.
            if len(self.rounds) > 1 and len(self.remaining) == 1:
                self.rounds[-1].close()
        return [event_of(player.seat, action.kind, action.amount)]

    def _advance(self) -> list[Event]:
        for player in self.players:
            player.bet = 0
        if not self.rounds:
            self._deal_hole_cards()
            return [Dealt(self.number), self._begin_round()]
        if self.has_cards_to_come and len(self.remaining) > 1:
            return [self._begin_round()]
        return self._finish()

    def _begin_round(self) -> Event:
        self._deal_street(self.remaining)
        # A player with no money left stays in, with no turn.
        can_bet = [player for player in self.remaining if player.money]
        self.rounds.append(Round(len(self.rounds) + 1, self.boards, can_bet, self.pot))
        return RoundBegan(len(self.rounds))

    def _finish(self) -> list[Event]:
        self.winners = self._showdown() if len(self.remaining) > 1 else self.remaining
        wins = self._pay_winners() if self.winners else []
        return wins + self._end()

    def _showdown(self) -> list[Player]:
        self.had_showdown = True
        for player in self.remaining:
            player.show()
        return self.rules.winners(self.remaining)

    def _pay_winners(self) -> list[Event]:
        """Winners keep their own bets and share the losers'. Odd dollars go in turn order."""
        lost = sum(player.staked for player in self.players if player not in self.winners)
        share, left_over = divmod(lost, len(self.winners))
        wins: list[Event] = []
        for place, winner in enumerate(self.winners):
            winnings = share + 1 if place < left_over else share
            winner.collect(winner.staked + winnings)
            wins.append(Won(winner.seat, winnings))
        return wins

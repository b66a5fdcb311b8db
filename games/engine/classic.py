"""The classic game: two rounds, in each of which every player bets or folds once."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine.actions import Action, ActionKind, Legal
from games.engine.deck import Deck
from games.engine.errors import PokerError
from games.engine.events import Dealt, Event, RoundBegan, Won, event_of
from games.engine.game import Game, Rules
from games.engine.player import Player
from games.engine.round import Round
from games.engine.setup import NOBODY_LATE, Latecomers, Setup

MAX_PLAYERS = 23  # with two cards each and a board of five, all that one deck serves
STARTING_MONEY = 10


class ClassicGame(Game):
    def __init__(
        self,
        players: Iterable[Player],
        deck: Deck,
        *,
        number: int = 1,
        first_seat: int = 1,
        fixed_bet: int | None = None,
    ) -> None:
        super().__init__(players, deck, number=number, first_seat=first_seat)
        if len(self.players) > MAX_PLAYERS:
            raise PokerError(f"one deck serves at most {MAX_PLAYERS} players")
        if fixed_bet is not None and fixed_bet < 1:
            raise PokerError("a fixed bet is at least $1")
        self.fixed_bet = fixed_bet

    def _legal_actions(self, player: Player) -> Legal:
        if self.fixed_bet is None:
            least, most = 1, player.money
        else:
            least = most = min(self.fixed_bet, player.money)
        return {"fold": {}, "bet": {"min": least, "max": most}}

    def _apply(self, player: Player, action: Action) -> list[Event]:
        if action.kind == ActionKind.BET:
            player.put_in(action.amount)
        else:
            player.fold()
            # In round 1 the last player still decides. In round 2 they win at once.
            if len(self.rounds) == 2 and len(self.remaining) == 1:
                self.rounds[-1].close()
        return [event_of(player.seat, action.kind, action.amount)]

    def _advance(self) -> list[Event]:
        for player in self.players:
            player.bet = 0
        if not self.rounds:
            for player in self.players:
                player.cards = self.deck.deal(2)
            return [Dealt(self.number), self._begin_round(community_cards=3)]
        if len(self.rounds) == 1 and len(self.remaining) > 1:
            return [self._begin_round(community_cards=2)]
        return self._finish()

    def _begin_round(self, community_cards: int) -> Event:
        self.board += self.deck.deal(community_cards)
        for player in self.remaining:
            player.look_at(self.board)
        # A player with no money left stays in, with no turn.
        can_bet = [player for player in self.remaining if player.money]
        self.rounds.append(Round(len(self.rounds) + 1, self.board, can_bet))
        return RoundBegan(len(self.rounds))

    def _finish(self) -> list[Event]:
        self.winners = self._showdown() if len(self.remaining) > 1 else self.remaining
        wins = self._pay_winners() if self.winners else []
        return wins + self._end()

    def _showdown(self) -> list[Player]:
        self.had_showdown = True
        for player in self.remaining:
            player.show()
        best = max(player.hand for player in self.remaining)
        return [player for player in self.remaining if player.hand == best]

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


@dataclass(frozen=True)
class ClassicRules(Rules):
    fixed_bet: int | None = None

    def next_game(
        self,
        players: Iterable[Player],
        deck: Deck,
        *,
        number: int,
        last: Setup | None,
        late: Latecomers = NOBODY_LATE,
    ) -> ClassicGame:
        # A game starts at the first occupied seat from `first_seat` on, going round.
        setup = Setup(last.first_seat + 1 if last else 1)
        return self.new_game(players, deck, number=number, setup=setup)

    def new_game(
        self, players: Iterable[Player], deck: Deck, *, number: int, setup: Setup
    ) -> ClassicGame:
        return ClassicGame(
            players, deck, number=number, first_seat=setup.first_seat, fixed_bet=self.fixed_bet
        )

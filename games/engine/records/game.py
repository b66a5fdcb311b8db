"""A game written down: values that cannot change, taken from a running game or from storage.

A record holds every player's cards. `visibility.seen_by` makes the copy that a viewer may have.
"""

from functools import lru_cache
from typing import NamedTuple, Self

from games.engine.betting.actions import ActionKind
from games.engine.betting.pots import Half, Pot
from games.engine.cards.card import Cards
from games.engine.cards.hand import Hand
from games.engine.cards.low import Low
from games.engine.cards.ranking import Rank
from games.engine.chip import Chip
from games.engine.rules import Rules
from games.engine.setup import Setup

UNKNOWN_MONEY = 10**15
"""What a player of an imported game starts with if its file does not say. No bet can reach it."""


class HandRecord(NamedTuple):
    """A player's own cards, and all that follows from them."""

    cards: Cards
    rank: int
    description: str
    best_five: Cards
    low: Low | None = None

    @classmethod
    def of(cls, cards: Cards, hand: Hand, low: Low | None = None) -> Self:
        return cls(cards, hand.rank, hand.description, hand.best_five, low)

    @classmethod
    def on(cls, board: Cards, cards: Cards, rules: Rules) -> Self:
        """For a board that no stored hand is for. It has no description if the rules cannot say."""
        if not rules.names_any_hand:
            return cls(cards, Rank.HIGH_CARD, "", ())
        return cls.of(cards, rules.hand(cards, board), rules.low(cards, board))


class PlayerRecord(NamedTuple):
    seat: int
    name: str
    hand: HandRecord | None
    """On the first board. `GameRecord.hand_on` gives the other."""
    money_before: int
    money: int
    staked: int
    has_folded: bool
    has_shown: bool
    has_won: bool
    bet: int = 0
    """What they have bet in the current round."""

    @property
    def net(self) -> int:
        return self.money - self.money_before

    @property
    def collected(self) -> int:
        """What came to them from the pots, their own stake included."""
        return self.net + self.staked


class ActionRecord(NamedTuple):
    seat: int
    kind: ActionKind
    amount: int
    """For a bet or a raise, the player's total for the round. Otherwise the money that moved."""
    rank: int | None
    reason: str = ""


@lru_cache(maxsize=2048)  # most actions recur, and a cached record is faster than a new one
def action_record(seat: int, kind: str, amount: int, rank: int | None, reason: str) -> ActionRecord:
    return ActionRecord(seat, ActionKind(kind), amount, rank, reason)


class RoundRecord(NamedTuple):
    number: int
    boards: tuple[Cards, ...]
    actions: tuple[ActionRecord, ...]

    @property
    def board(self) -> Cards:
        return self.boards[0]


class GameRecord(NamedTuple):
    number: int
    rules: Rules
    setup: Setup
    players: tuple[PlayerRecord, ...]
    rounds: tuple[RoundRecord, ...]
    to_act: int | None
    is_over: bool
    had_showdown: bool
    pots: tuple[Pot, ...] = ()
    """The main pot first. A round's bets join them when it ends. The classic game has none."""
    highest_bet: int = 0
    waiting: tuple[int, ...] = ()
    """The seats that still have a turn in this round, unless somebody raises."""
    rabbit: tuple[Cards, ...] = ()
    """The rest of each board, if a player showed it after the game."""

    @property
    def chip(self) -> Chip:
        return self.rules.chip

    @property
    def first_seat(self) -> int:
        return self.setup.first_seat

    @property
    def board(self) -> Cards:
        return self.rounds[-1].boards[0]

    @property
    def boards(self) -> tuple[Cards, ...]:
        return self.rounds[-1].boards

    @property
    def was_run_twice(self) -> bool:
        return len(self.boards) > self.setup.boards

    @property
    def staked(self) -> int:
        return sum(player.staked for player in self.players)

    @property
    def winners(self) -> list[PlayerRecord]:
        return [player for player in self.players if player.has_won]

    @property
    def pot(self) -> int:
        """All that is put in and not yet paid out."""
        return 0 if self.is_over else -sum(player.net for player in self.players)

    @property
    def won(self) -> int:
        """The pots that are awarded or, in the classic game, what the winners took from others."""
        if not self.pots:
            return sum(winner.net for winner in self.winners)
        return sum(pot.paid_out for pot in self.pots)

    @property
    def rake(self) -> int:
        """What an imported game's players put in and nobody was paid."""
        undecided = sum(pot.amount for pot in self.pots if not pot.shares)
        lost = -sum(player.net for player in self.players)
        return max(0, lost - undecided) if self.is_over else 0

    @property
    def still_in(self) -> list[PlayerRecord]:
        return [player for player in self.players if not player.has_folded]

    @property
    def main_winners(self) -> list[PlayerRecord]:
        """The players with the best high hand in the main pot, on the first board."""
        if not self.pots:
            return self.winners
        best = [each for each in self.pots[0].shares if each.half is Half.HIGH and not each.board]
        return [self.players_by_seat[share.seat] for share in best]

    @property
    def winning_hand(self) -> HandRecord | None:
        """The hand that won the main pot, if this copy of the record shows it."""
        return next((winner.hand for winner in self.main_winners if winner.hand), None)

    @property
    def players_by_seat(self) -> dict[int, PlayerRecord]:
        return {player.seat: player for player in self.players}

    def hand_on(self, board: int, player: PlayerRecord) -> HandRecord | None:
        """The player's hand on a board, from 0. A folded hand has one only on the first."""
        if not (board and player.hand):
            return player.hand
        if player.has_folded:
            return None
        return HandRecord.on(self.boards[board], player.hand.cards, self.rules)

    def to_call_for(self, player: PlayerRecord) -> int | None:
        """What a call would cost now, if the player has a turn to come in this round."""
        if not (self.rules.has_blinds and player.seat in self.waiting):
            return None
        return max(0, min(self.highest_bet - player.bet, player.money))

    def knows_result_of(self, player: PlayerRecord) -> bool:
        """An imported game may break off, or end with nobody showing."""
        for pot in self.pots:  # noqa: SIM110 (`all` takes four times as long, and exports ask often)
            if not pot.shares and player.seat in pot.seats:
                return False
        return True

    @property
    def knows_every_result(self) -> bool:
        return all(map(self.knows_result_of, self.players))

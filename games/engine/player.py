"""A player during one game."""

from copy import copy

from games.engine.cards.card import Cards
from games.engine.cards.hand import Hand
from games.engine.cards.low import Low
from games.engine.record import HandRecord
from games.engine.rules import Rules


class Player:
    _rules: Rules  # those of the game that dealt their cards

    def __init__(self, seat: int, name: str, money: int) -> None:
        self.seat = seat
        self.name = name
        self.money = money
        self.money_before = money
        self.cards: Cards = ()
        self.bet = 0  # in this round
        self.ante = 0
        self.dead_blind = 0
        self.staked = 0  # in this game: dead money and every round's bet
        self.has_folded = False
        self.has_shown = False
        self._board: Cards = ()
        self._hand: Hand | None = None
        self._hand_record: HandRecord | None = None

    def __repr__(self) -> str:
        return f"Player({self.seat}, {self.name!r}, {self.money})"

    @property
    def hand(self) -> Hand:
        """Their cards with the last board that they played. It is ranked only when asked for."""
        if self._hand is None:
            self._hand = self.hand_with(self._board)
        return self._hand

    @property
    def low(self) -> Low | None:
        return self._rules.low(self.cards, self._board)

    @property
    def hand_record(self) -> HandRecord:
        if self._hand_record is None:
            self._hand_record = HandRecord.of(self.cards, self.hand, self.low)
        return self._hand_record

    def hand_with(self, board: Cards) -> Hand:
        return self._rules.hand(self.cards, board)

    def take_cards(self, cards: Cards, rules: Rules) -> None:
        self.cards, self._rules = cards, rules

    def look_at(self, board: Cards) -> None:
        self._board, self._hand, self._hand_record = board, None, None

    def on(self, board: Cards) -> "Player":
        """This player with the hand that they make on a second board."""
        twin = copy(self)
        twin.look_at(board)
        return twin

    def put_in(self, amount: int) -> None:
        self.money -= amount
        self.staked += amount
        self.bet += amount

    def pay_ante(self, amount: int) -> None:
        """An ante is no bet: it does not count towards a call."""
        self.money -= amount
        self.staked += amount
        self.ante += amount

    def pay_dead_blind(self, amount: int) -> None:
        self.money -= amount
        self.staked += amount
        self.dead_blind += amount

    def take_back(self, *, of_bet: int, of_ante: int) -> None:
        self.put_in(-of_bet)
        self.pay_ante(-of_ante)

    def fold(self) -> None:
        self.has_folded = True

    def show(self) -> None:
        self.has_shown = True

    def collect(self, amount: int) -> None:
        self.money += amount

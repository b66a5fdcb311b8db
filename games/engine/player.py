"""A player during one game."""

from copy import copy

from games.engine.caches import HandCache
from games.engine.cards.card import Cards
from games.engine.cards.hand import Hand
from games.engine.cards.low import Low
from games.engine.records.game import HandRecord
from games.engine.rules import Rules


class Player:
    def __init__(self, seat: int, name: str, money: int) -> None:
        self.seat = seat
        self.name = name
        self.money = money
        self.money_before = money
        self.cards: Cards = ()
        self.board: Cards = ()  # as it was when they were last in the game
        self.bet = 0  # in this round
        self.ante = 0
        self.dead_blind = 0
        self.staked = 0  # in this game: dead money and every round's bet
        self.has_folded = False
        self.has_shown = False

    def __repr__(self) -> str:
        return f"Player({self.seat}, {self.name!r}, {self.money})"

    def take_cards(self, cards: Cards, rules: Rules) -> None:
        self.cards = cards
        self._ranking = HandCache(rules)

    @property
    def hand(self) -> Hand:
        return self._ranking.hand(self.cards, self.board)

    @property
    def low(self) -> Low | None:
        return self._ranking.rules.low(self.cards, self.board)

    @property
    def hand_record(self) -> HandRecord:
        return self._ranking.record(self.cards, self.board)

    def hand_with(self, board: Cards) -> Hand:
        return self._ranking.hand(self.cards, board)

    def on(self, board: Cards) -> "Player":
        """This player with the hand that they make on a second board."""
        twin = copy(self)
        twin.board = board
        twin.take_cards(self.cards, self._ranking.rules)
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

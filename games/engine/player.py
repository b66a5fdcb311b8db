"""A player during one game."""

from games.engine.cards import Cards
from games.engine.fast_ranking import evaluate
from games.engine.hand import Hand


class Player:
    hand: Hand
    """Their cards with the last board that they played. Set when the first round begins."""

    def __init__(self, seat: int, name: str, money: int) -> None:
        self.seat = seat
        self.name = name
        self.money = money
        self.money_before = money
        self.cards: Cards = ()
        self.staked = 0
        self.has_folded = False
        self.has_shown = False

    def __repr__(self) -> str:
        return f"Player({self.seat}, {self.name!r}, {self.money})"

    def look_at(self, board: Cards) -> None:
        self.hand = evaluate(self.cards + board)

    def bet(self, amount: int) -> None:
        self.money -= amount
        self.staked += amount

    def fold(self) -> None:
        self.has_folded = True

    def show(self) -> None:
        self.has_shown = True

    def collect(self, amount: int) -> None:
        self.money += amount

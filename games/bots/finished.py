"""A game that is over, as one seat saw it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from games.engine import Cards, Decision, GameRecord, Viewer, seen_by


@dataclass(frozen=True)
class FinishedGame:
    seat: int
    cards: Cards
    board: Cards
    history: tuple[Decision, ...]
    shown: Mapping[int, Cards]
    """By seat, the opponents' hands that were turned up."""
    results: Mapping[int, int]
    """By seat, what each player won or lost, in chips."""
    second_board: Cards = ()
    """If there were two boards, or it was run twice."""

    @property
    def result(self) -> int:
        return self.results[self.seat]

    @classmethod
    def seen_from(cls, seat: int, record: GameRecord) -> Self:
        game = seen_by(Viewer(seat), record)
        hands = {player.seat: player.hand.cards for player in game.players if player.hand}
        history = tuple(
            Decision(round_.number, action.seat, action.kind, action.amount)
            for round_ in game.rounds
            for action in round_.actions
            if action.kind.is_decision
        )
        results = {player.seat: player.net for player in game.players}
        return cls(seat, hands.pop(seat), game.board, history, hands, results, *game.boards[1:])

"""Saves a game from doing the same work twice. Nothing here changes a result, so skip it."""

from typing import TYPE_CHECKING

from games.engine.betting.actions import ActionKind
from games.engine.cards.card import Cards
from games.engine.cards.hand import Hand
from games.engine.records.game import ActionRecord, HandRecord
from games.engine.rules import Rules

if TYPE_CHECKING:
    from games.engine.player import Player


class HandCache:
    """Ranks one player's cards when they are first asked for, and again only on a new board."""

    _hand: Hand
    _cards: Cards | None = None
    _board: Cards | None = None
    _record: HandRecord | None = None

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def hand(self, cards: Cards, board: Cards) -> Hand:
        if board is not self._board or cards is not self._cards:
            self._hand, self._record = self.rules.hand(cards, board), None
            self._cards, self._board = cards, board
        return self._hand

    def record(self, cards: Cards, board: Cards) -> HandRecord:
        if self._record is None or board is not self._board or cards is not self._cards:
            hand = self.hand(cards, board)
            self._record = HandRecord.of(cards, hand, self.rules.low(cards, board))
        return self._record


class ActionLog(list[tuple["Player", ActionKind, int, str]]):
    """A round's actions, each as its player, kind, amount and reason.

    A live table asks for the records after every action, and an arena hardly ever does.
    """

    _records: tuple[ActionRecord, ...] = ()

    def records(self, board: Cards) -> tuple[ActionRecord, ...]:
        if len(self) == len(self._records):
            return self._records
        new = []
        for player, kind, amount, reason in self[len(self._records) :]:
            has_rank = player.cards and kind.is_decision  # an imported hand may be unknown
            rank = player.hand_with(board).rank if has_rank else None
            new.append(ActionRecord(player.seat, kind, amount, rank, reason))
        self._records += tuple(new)
        return self._records

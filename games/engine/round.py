"""One betting round."""

from collections import deque
from collections.abc import Iterable

from games.engine.betting.actions import Action, ActionKind
from games.engine.cards.card import Cards
from games.engine.player import Player
from games.engine.record import ActionRecord, RoundRecord


class Round:
    """Knows who still has a turn, and what the others did with theirs."""

    def __init__(self, number: int, boards: tuple[Cards, ...], players: Iterable[Player]) -> None:
        self.number = number
        self.boards = boards
        self.highest_bet = 0  # what a player must match to stay in
        self.waiting = deque(players)
        self._actions: list[tuple[Player, ActionKind, int, str]] = []
        self._recorded: list[ActionRecord] = []

    def take_turn(self, action: Action) -> None:
        self._actions.append((self.waiting.popleft(), action.kind, action.amount, action.reason))

    def note(self, player: Player, kind: ActionKind, amount: int = 0) -> None:
        """Writes down something that takes no turn, such as a blind."""
        self._actions.append((player, kind, amount, ""))

    def close(self) -> None:
        self.waiting.clear()

    def record(self) -> RoundRecord:
        for player, kind, amount, reason in self._actions[len(self._recorded) :]:
            has_rank = player.cards and kind.is_decision  # an imported hand may be unknown
            rank = player.hand_with(self.boards[0]).rank if has_rank else None
            self._recorded.append(ActionRecord(player.seat, kind, amount, rank, reason))
        return RoundRecord(self.number, self.boards, tuple(self._recorded))

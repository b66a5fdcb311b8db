"""One betting round."""

from collections import deque
from collections.abc import Iterable

from games.engine.actions import Action, ActionKind
from games.engine.cards import Cards
from games.engine.player import Player
from games.engine.record import ActionRecord, RoundRecord


class Round:
    """Knows who still has a turn, and what the others did with theirs."""

    def __init__(self, number: int, board: Cards, players: Iterable[Player]) -> None:
        self.number = number
        self.board = board
        self.actions: list[ActionRecord] = []
        self.highest_bet = 0  # what a player must match to stay in
        self._waiting = deque(players)

    @property
    def to_act(self) -> Player | None:
        return self._waiting[0] if self._waiting else None

    @property
    def waiting(self) -> tuple[int, ...]:
        return tuple(player.seat for player in self._waiting)

    def take_turn(self, action: Action) -> None:
        player = self._waiting.popleft()
        self.actions.append(ActionRecord(player.seat, action.kind, action.amount, player.hand.rank))

    def note(self, player: Player, kind: ActionKind, amount: int = 0) -> None:
        """Writes down something that takes no turn, such as a blind."""
        self.actions.append(ActionRecord(player.seat, kind, amount, None))

    def close(self) -> None:
        self._waiting.clear()

    def record(self) -> RoundRecord:
        return RoundRecord(self.number, self.board, tuple(self.actions))

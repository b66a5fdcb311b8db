"""One betting round."""

from collections import deque
from collections.abc import Iterable

from games.engine.betting.actions import Action, ActionKind
from games.engine.caches import ActionLog
from games.engine.cards.card import Cards
from games.engine.player import Player
from games.engine.records.game import RoundRecord


class Round:
    """Knows who still has a turn, and what the others did with theirs."""

    def __init__(
        self, number: int, boards: tuple[Cards, ...], players: Iterable[Player], pot: int = 0
    ) -> None:
        self.number = number
        self.boards = boards
        self.pot = pot  # with this round's bets
        self.highest_bet = 0  # what a player must match to stay in
        self.waiting = deque(players)
        self._actions = ActionLog()

    def take_turn(self, action: Action) -> None:
        self._actions.append((self.waiting.popleft(), action.kind, action.amount, action.reason))

    def note(self, player: Player, kind: ActionKind, amount: int = 0) -> None:
        """Writes down something that takes no turn, such as a blind."""
        self._actions.append((player, kind, amount, ""))

    def totals(self, player: Player, least: int, most: int) -> dict[str, int]:
        """What a player may bet or raise to, from the least and the most that they may add."""
        low, high = self.highest_bet + least, self.highest_bet + most
        all_in = player.bet + player.money
        return {"min": low if low < all_in else all_in, "max": high if high < all_in else all_in}

    def put_in(self, player: Player, amount: int) -> None:
        player.put_in(amount)
        self.pot += amount

    def close(self) -> None:
        self.waiting.clear()

    def record(self) -> RoundRecord:
        return RoundRecord(self.number, self.boards, self._actions.records(self.boards[0]))

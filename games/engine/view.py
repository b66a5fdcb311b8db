"""What a player knows when it is their turn."""

from itertools import accumulate
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple, Self

from games.engine.betting.actions import Action, ActionKind, Legal, action_of
from games.engine.cards.card import Cards
from games.engine.cards.hand import Hand
from games.engine.cards.low import Low
from games.engine.rules import Rules

if TYPE_CHECKING:
    from games.engine.game import Game


class PublicPlayer(NamedTuple):
    """What everybody at the table knows of a player."""

    seat: int
    money: int
    bet: int
    """In this round."""
    staked: int
    """In this game."""
    has_folded: bool


class Decision(NamedTuple):
    """A turn that somebody took."""

    round: int
    seat: int
    kind: ActionKind
    amount: int


class View(NamedTuple):
    """Plain values, with no way back to the game, its deck or the other players' cards.

    One is made for every turn, so whatever follows from these is worked out only when asked for.
    """

    seat: int
    cards: Cards
    board: Cards
    legal: Legal
    rules: Rules
    history: tuple[Decision, ...]
    rows: tuple[tuple[int, int, int, int, bool], ...]
    """`players` as plain tuples, which are faster to make."""
    second_board: Cards = ()
    """In a double-board bomb pot, where each board wins half."""

    @classmethod
    def of(cls, game: "Game") -> Self:
        """The game as the player to act sees it."""
        player, offered = game.require_turn(), game.legal_actions()
        legal = {name: {**offered[name]} for name in offered}  # a copy, which a bot cannot spoil
        rows = tuple(map(_public_values, game.turn_order))
        board, *second = game.boards
        return cls(player.seat, player.cards, board, legal, game.rules, game.history, rows, *second)

    @property
    def players(self) -> tuple[PublicPlayer, ...]:
        """All who were dealt in, in the order in which they act once there is a board."""
        return tuple(map(PublicPlayer._make, self.rows))

    @property
    def hand(self) -> Hand:
        return self.rules.hand(self.cards, self.board)

    @property
    def low(self) -> Low | None:
        return self.rules.low(self.cards, self.board)

    @property
    def rank(self) -> int:
        return self.hand.rank

    @property
    def round(self) -> int:
        """The betting round, counting from 1."""
        board_sizes = accumulate(street.cards for street in self.rules.streets)
        return 1 + list(board_sizes).index(len(self.board))

    @property
    def is_holdem(self) -> bool:
        """True for Hold'em and all its variants, Omaha included."""
        return self.rules.has_blinds

    @property
    def big_blind(self) -> int:
        """0 in the classic game."""
        return self.rules.stakes.big_blind

    @property
    def pot(self) -> int:
        return sum([staked for _, _, _, staked, _ in self.rows])

    @property
    def money(self) -> int:
        return self._own.money

    @property
    def own_bet(self) -> int:
        """What they have bet in this round."""
        return self._own.bet

    @property
    def staked(self) -> int:
        return self._own.staked

    @property
    def to_call(self) -> int:
        return self.legal["call"]["amount"] if "call" in self.legal else 0

    @property
    def opponents(self) -> int:
        """How many others are still in."""
        return len(self._remaining) - 1

    @property
    def opponents_behind(self) -> int:
        """How many of those act after them, once there is a board. The button has none."""
        return self._remaining[::-1].index(self.seat)

    def __repr__(self) -> str:
        shown = ("seat", "cards", "board", "rank", "pot", "money", "legal")
        return f"View({', '.join(f'{name}={getattr(self, name)}' for name in shown)})"

    def fold(self, reason: str = "") -> Action:
        return action_of("fold", 0, reason)

    def check(self, reason: str = "") -> Action:
        return action_of("check", 0, reason)

    def call(self, reason: str = "") -> Action:
        return action_of("call", 0, reason)

    def bet(self, amount: int, reason: str = "") -> Action:
        return Action(ActionKind.BET, amount, reason)

    def raise_to(self, total: int, reason: str = "") -> Action:
        return Action(ActionKind.RAISE, total, reason)

    @property
    def _own(self) -> PublicPlayer:
        return next(PublicPlayer._make(row) for row in self.rows if row[0] == self.seat)

    @property
    def _remaining(self) -> list[int]:
        return [seat for seat, _, _, _, has_folded in self.rows if not has_folded]


_public_values = attrgetter(*PublicPlayer._fields)

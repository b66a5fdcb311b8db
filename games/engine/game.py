"""What all poker games share: players, a deck, a board, and rounds of turns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from games.engine.actions import Action, ActionKind, Legal
from games.engine.cards import Cards
from games.engine.deck import Deck
from games.engine.errors import IllegalActionError, PokerError
from games.engine.events import Event
from games.engine.player import Player
from games.engine.record import GameRecord, HandRecord, PlayerRecord
from games.engine.round import Round
from games.engine.view import View


class Game(ABC):
    """One deal. It moves one step at a time, so that a live table can show each:

        while not game.is_over:
            if game.to_act:
                game.act(strategy.act(game.view()))
            else:
                game.advance()

    A game plays with copies of the players that it is given.
    """

    def __init__(
        self, players: Iterable[Player], deck: Deck, *, number: int = 1, first_seat: int = 1
    ) -> None:
        in_seat_order = sorted(players, key=lambda player: player.seat)
        self.players = [Player(each.seat, each.name, each.money) for each in in_seat_order]
        self._require_playable()
        self.turn_order = sorted(self.players, key=lambda player: player.seat < first_seat)
        self.deck = deck
        self.number = number
        self.board: Cards = ()
        self.rounds: list[Round] = []
        self.winners: list[Player] = []
        self.is_over = False

    @property
    def first_seat(self) -> int:
        return self.turn_order[0].seat

    @property
    def to_act(self) -> Player | None:
        """Whose turn it is. Nobody's when the next step is the dealer's."""
        return self.rounds[-1].to_act if self.rounds else None

    @property
    def remaining(self) -> list[Player]:
        """Those who have not folded, in turn order."""
        return [player for player in self.turn_order if not player.has_folded]

    @property
    def pot(self) -> int:
        return 0 if self.is_over else sum(player.staked for player in self.players)

    def legal_actions(self) -> Legal:
        return self._legal_actions(self.to_act) if self.to_act else {}

    def default_action(self) -> Action:
        """What the player to act does if their time runs out."""
        return Action(ActionKind.FOLD)

    def view(self) -> View:
        """The game as the player to act sees it."""
        player = self._require_turn()
        legal = self.legal_actions()
        return View(player.cards, self.board, player.hand.rank, self.pot, player.money, legal)

    def act(self, action: Action) -> list[Event]:
        """Take the turn of the player to act. A refused action changes nothing."""
        player = self._require_turn()
        action.require_legal(self.legal_actions(), player.name, player.money)
        self.rounds[-1].take_turn(action)
        return self._apply(player, action)

    def advance(self) -> list[Event]:
        """Take the dealer's step: deal the next cards, or pay the winners."""
        if self.is_over:
            raise IllegalActionError("the game is over")
        if self.to_act:
            raise IllegalActionError(f"{self.to_act.name} has yet to act")
        return self._advance()

    def record(self) -> GameRecord:
        if not self.rounds:
            raise PokerError("a game has no record before its cards are dealt")
        return GameRecord(
            number=self.number,
            first_seat=self.first_seat,
            players=tuple(map(self._player_record, self.players)),
            rounds=tuple(round_.record() for round_ in self.rounds),
            to_act=self.to_act.seat if self.to_act else None,
            is_over=self.is_over,
        )

    @abstractmethod
    def _legal_actions(self, player: Player) -> Legal: ...

    @abstractmethod
    def _apply(self, player: Player, action: Action) -> list[Event]:
        """Carry out an action that is known to be legal."""

    @abstractmethod
    def _advance(self) -> list[Event]: ...

    def _require_playable(self) -> None:
        if len(self.players) < 2:
            raise PokerError("a game needs at least two players")
        if len({player.seat for player in self.players}) < len(self.players):
            raise PokerError("two players cannot share a seat")
        for player in self.players:
            if player.money < 1:
                raise PokerError(f"{player.name} has no money to play with")

    def _require_turn(self) -> Player:
        if self.to_act is None:
            raise IllegalActionError("the game is over" if self.is_over else "it is nobody's turn")
        return self.to_act

    def _player_record(self, player: Player) -> PlayerRecord:
        hand = player.hand
        return PlayerRecord(
            seat=player.seat,
            name=player.name,
            hand=HandRecord(player.cards, hand.rank, hand.description, hand.best_five),
            money_before=player.money_before,
            money=player.money,
            staked=player.staked,
            has_folded=player.has_folded,
            has_shown=player.has_shown,
            has_won=player in self.winners,
        )


class Rules(ABC):
    """A kind of poker, with a table's choices for it. It makes that table's games."""

    @abstractmethod
    def new_game(
        self, players: Iterable[Player], deck: Deck, *, number: int, first_seat: int
    ) -> Game: ...

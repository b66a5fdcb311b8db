"""What all poker games share: players, a deck, a board, and rounds of turns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from copy import copy

from games.engine.betting.actions import Action, ActionKind, Legal
from games.engine.betting.legality import well_formed
from games.engine.betting.pots import Pot
from games.engine.cards.card import Cards
from games.engine.cards.deck import Deck
from games.engine.errors import IllegalActionError, PokerError
from games.engine.events import Event, GameEnded, Left
from games.engine.player import Player
from games.engine.records.game import GameRecord, PlayerRecord
from games.engine.round import Round
from games.engine.rules import Rules
from games.engine.setup import Setup
from games.engine.view import Decision, View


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
        self, players: Iterable[Player], deck: Deck, rules: Rules, setup: Setup, *, number: int = 1
    ) -> None:
        self.rules = rules
        self.setup = setup
        in_seat_order = sorted(players, key=lambda player: player.seat)
        self.players = [Player(each.seat, each.name, each.money) for each in in_seat_order]
        self._require_playable()
        self.turn_order = sorted(self.players, key=lambda player: player.seat < setup.first_seat)
        self.deck = deck
        self.number = number
        self.boards: tuple[Cards, ...] = ((),)
        self.rounds: list[Round] = []
        self.history: tuple[Decision, ...] = ()
        self.pots: list[Pot] = []
        self.winners: list[Player] = []
        self.had_showdown = False
        self.is_over = False
        self._legal: Legal = {}

    @property
    def first_seat(self) -> int:
        return self.turn_order[0].seat

    @property
    def board(self) -> Cards:
        return self.boards[0]

    @property
    def to_act(self) -> Player | None:
        """Whose turn it is. Nobody's when the next step is the dealer's."""
        waiting = self.rounds and self.rounds[-1].waiting
        return waiting[0] if waiting else None

    @property
    def remaining(self) -> list[Player]:
        """Those who have not folded, in turn order."""
        return [player for player in self.turn_order if not player.has_folded]

    @property
    def has_cards_to_come(self) -> bool:
        return len(self.rounds) < len(self.rules.streets)

    @property
    def pot(self) -> int:
        """All that is put in and not yet paid out."""
        return sum(player.money_before - player.money for player in self.players)

    def require_turn(self) -> Player:
        if player := self.to_act:
            return player
        raise IllegalActionError("the game is over" if self.is_over else "it is nobody's turn")

    def legal_actions(self) -> Legal:
        """What the player to act may do. It is worked out once for each turn."""
        if not self._legal and (player := self.to_act):
            self._legal = self._legal_actions(player)
        return self._legal

    def default_action(self) -> Action:
        """What the player to act does if their time runs out."""
        return Action(ActionKind.FOLD)

    def view(self) -> View:
        """The game as the player to act sees it."""
        return View.of(self)

    def act(self, action: Action) -> list[Event]:
        """Take the turn of the player to act. A refused action changes nothing."""
        player, legal = self.require_turn(), self.legal_actions()
        if action.kind not in legal:
            raise self._refusal(player, action.kind)
        action = well_formed(action, legal[action.kind], player, self._in_words)
        return self.take_turn(player, action)

    def take_turn(self, player: Player, action: Action) -> list[Event]:
        """`act` without its checks, for an action that is known to be allowed."""
        round_ = self.rounds[-1]
        round_.take_turn(action)
        self.history += (Decision(round_.number, player.seat, action.kind, action.amount),)
        self._legal = {}
        return self._apply(player, action)

    def advance(self) -> list[Event]:
        """Take the dealer's step: deal the next cards, or pay the winners."""
        if self.is_over:
            raise IllegalActionError("the game is over")
        if self.to_act:
            raise IllegalActionError(f"{self.to_act.name} has yet to act")
        return self._advance()

    def rest_of_boards(self) -> tuple[Cards, ...]:
        """The cards that would have come, for a rabbit hunt."""
        deck = copy(self.deck)
        rest: list[Cards] = [() for _ in self.boards]
        for street in self.rules.streets[len(self.rounds) :]:
            rest = [cards + deck.deal(street.cards) for cards in rest]
        return tuple(rest)

    def record(self) -> GameRecord:
        if not self.rounds:
            raise PokerError("a game has no record before its cards are dealt")
        waiting = tuple([player.seat for player in self.rounds[-1].waiting])
        return GameRecord(
            number=self.number,
            rules=self.rules,
            setup=self.setup,
            players=tuple(map(self._player_record, self.players)),
            rounds=tuple([round_.record() for round_ in self.rounds]),
            to_act=waiting[0] if waiting else None,
            is_over=self.is_over,
            had_showdown=self.had_showdown,
            pots=tuple(self.pots),
            highest_bet=self.rounds[-1].highest_bet,
            waiting=waiting,
        )

    @abstractmethod
    def _legal_actions(self, player: Player) -> Legal: ...

    @abstractmethod
    def _apply(self, player: Player, action: Action) -> list[Event]:
        """Move the chips, or fold the hand."""

    @abstractmethod
    def _advance(self) -> list[Event]: ...

    def _refusal(self, player: Player, kind: ActionKind) -> IllegalActionError:
        refusal = f"{player.name} cannot {kind}, only {' or '.join(self.legal_actions())}"
        rule = self._why_not(player, kind)
        return IllegalActionError(f"{refusal}: {rule}" if rule else refusal)

    def _why_not(self, player: Player, kind: ActionKind) -> str:
        """Explains why an action is not legal, if the reason is not obvious."""
        return ""

    def _in_words(self, amount: int) -> str:
        return self.rules.chip.sign + self.rules.chip.digits(amount)

    def _deal_hole_cards(self) -> None:
        for player in self.players:
            player.take_cards(self.deck.deal(self.rules.hole_cards), self.rules)

    def _deal_street(self, still_in: Iterable[Player]) -> None:
        count = self.rules.streets[len(self.rounds)].cards
        self.boards = tuple([board + self.deck.deal(count) for board in self.boards])
        for player in still_in:
            player.board = self.boards[0]

    def _end(self) -> list[Event]:
        self.is_over = True
        leaving = [Left(player.seat) for player in self.players if not player.money]
        return [*leaving, GameEnded(self.number)]

    def _require_playable(self) -> None:
        if len(self.players) < 2:
            raise PokerError("a game needs at least two players")
        if len(self.players) > (most := self.rules.max_players()):
            raise PokerError(f"{self.rules.label} has at most {most} players")
        if len({player.seat for player in self.players}) < len(self.players):
            raise PokerError("two players cannot share a seat")
        for player in self.players:
            if player.money < 1:
                raise PokerError(f"{player.name} has no money to play with")

    def _player_record(self, player: Player) -> PlayerRecord:
        return PlayerRecord(
            seat=player.seat,
            name=player.name,
            hand=player.hand_record if player.cards else None,
            money_before=player.money_before,
            money=player.money,
            staked=player.staked,
            has_folded=player.has_folded,
            has_shown=player.has_shown,
            has_won=player in self.winners,
            bet=player.bet,
        )

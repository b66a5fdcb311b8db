"""What makes one kind of poker differ from another. Each variant is a subclass, in `variants/`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from games.engine.betting.blinds import Level, Stakes
from games.engine.betting.button import NOBODY_LATE, Latecomers
from games.engine.betting.structures import NO_LIMIT, Betting
from games.engine.cards.card import ALL_CARDS, Cards
from games.engine.cards.deck import Deck
from games.engine.cards.evaluator import evaluate
from games.engine.cards.hand import Hand, StartingHand
from games.engine.cards.low import Low
from games.engine.chip import DOLLAR, Chip
from games.engine.setup import NO_OPTIONS, Options, Setup

if TYPE_CHECKING:
    from games.engine.game import Game
    from games.engine.player import Player


class Street(NamedTuple):
    name: str
    cards: int
    """How many are added to the board before its round of betting."""


@dataclass(frozen=True, kw_only=True)
class Rules(ABC):
    """The class is a variant, and an instance adds a table's choices. A game keeps its own."""

    name: ClassVar[str]
    """The variant's name in commands, the API and the database."""
    label: ClassVar[str]
    deck: ClassVar[Cards] = ALL_CARDS
    hole_cards: ClassVar[int] = 2
    hand_type: ClassVar[type[Hand]] = Hand
    streets: ClassVar[tuple[Street, ...]]
    seats: ClassVar[int]
    """The most seats at a table, if the deck has cards for them all."""
    usual_stack: ClassVar[int]
    """The starting stack at the default stakes."""
    has_blinds: ClassVar[bool]
    """With blinds come a button, calls and raises, side pots, and a choice to show or muck."""
    numbers_ranks: ClassVar[bool] = False
    """Whether players know the kinds of hand by number, as in "rank 7, two pair"."""
    how_to_win: ClassVar[str] = "The best five cards win each pot."
    """For the rules on a table's page."""
    is_house: ClassVar[bool] = False
    """Whether they came from a user's file. Odds, reviews and bots cannot know such rules."""

    stakes: Stakes = field(default=Stakes(0, 0), init=False, repr=False)
    betting: Betting | None = field(default=None, init=False, repr=False)
    fixed_bet: int | None = field(default=None, init=False, repr=False)
    """A variant redeclares whichever of these three fields its tables can choose."""
    chip: Chip = DOLLAR
    open_cards: bool = False
    """Whether spectators see every hand. A strategy never does."""

    @classmethod
    def full_label(cls) -> str:
        """For somebody who is choosing a game, and may not know this one."""
        return cls.label

    @classmethod
    def board_cards(cls) -> int:
        return sum(street.cards for street in cls.streets)

    @classmethod
    def deal_noun(cls) -> str:
        """What players call one deal. The classic game has words of its own."""
        return "hand" if cls.has_blinds else "game"

    @classmethod
    def most_hands(cls) -> int:
        """How many players the deck has cards for."""
        return (len(cls.deck) - cls.board_cards()) // cls.hole_cards

    @classmethod
    def max_players(cls) -> int:
        return min(cls.seats, cls.most_hands())

    @property
    def title(self) -> str:
        """Such as "Pot-Limit Omaha". "No-Limit" goes without saying where it is the default."""
        if self.betting is None or self.betting == type(self).betting == NO_LIMIT:
            return self.label
        return f"{self.betting.label} {self.label}"

    @property
    def has_low(self) -> bool:
        """Whether the best low hand can take half of a pot."""
        return type(self).low is not Rules.low

    @property
    def offers_showing(self) -> bool:
        """Whether a player may turn up a hand that nobody saw, once the game is over."""
        return self.has_blinds and not self.open_cards

    def at_level(self, levels: Sequence[Level], game_number: int) -> Self:
        """These rules with the stakes that a schedule gives that game."""
        reached = [level for level in levels if level.from_game <= game_number]
        return replace(self, stakes=reached[-1].stakes) if reached else self

    def shuffled_deck(self, random: Random | None = None) -> Deck:
        return Deck.shuffled(random, self.deck)

    def hand(self, cards: Cards, board: Cards) -> Hand:
        """The best that a player's own cards make with the board so far."""
        if len(board) < 3:
            return StartingHand(cards)
        return evaluate(cards + board) if self.hand_type is Hand else self.hand_type(cards + board)

    def low(self, cards: Cards, board: Cards) -> Low | None:
        """Their best low hand. Half of each pot goes to the best low, if anybody in it has one."""
        return None

    def winners(self, players: Sequence["Player"]) -> list["Player"]:
        """Which of the players at a showdown win. Both lists are in turn order."""
        strengths = [player.hand.strength for player in players]
        best = max(strengths)
        return [player for place, player in enumerate(players) if strengths[place] == best]

    def low_winners(self, players: Sequence["Player"]) -> list["Player"]:
        if not self.has_low:
            return []
        lows = {player: low for player in players if (low := player.low)}
        return [player for player, low in lows.items() if low == max(lows.values())]

    @abstractmethod
    def next_game(
        self,
        players: Iterable["Player"],
        deck: Deck,
        *,
        number: int,
        last: Setup | None,
        late: Latecomers = NOBODY_LATE,
        options: Options = NO_OPTIONS,
    ) -> "Game":
        """The game after the one that had the setup `last`, or a table's first."""

    @abstractmethod
    def new_game(
        self, players: Iterable["Player"], deck: Deck, *, number: int, setup: Setup
    ) -> "Game":
        """A game whose setup is known, as when a stored one is dealt again."""

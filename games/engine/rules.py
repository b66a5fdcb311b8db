"""What makes one kind of poker differ from another. Each variant is a subclass, in `variants/`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from games.engine.betting.blinds import Level, Stakes, first_hands
from games.engine.betting.button import NOBODY_LATE, Latecomers
from games.engine.betting.structures import NO_LIMIT, Betting
from games.engine.cards.best_hand import best_hand, best_wild_hand
from games.engine.cards.card import ALL_CARDS, Card, Cards
from games.engine.cards.deck import Deck
from games.engine.cards.hand import Hand
from games.engine.cards.low import Low
from games.engine.chip import DOLLAR, Chip
from games.engine.setup import NO_OPTIONS, Options, Setup

if TYPE_CHECKING:
    from games.engine.game import Game
    from games.engine.player import Player
    from games.engine.round import Round


class Street(NamedTuple):
    name: str
    cards: int
    """How many are added to the board before its round of betting."""


@dataclass(frozen=True, kw_only=True)
class Rules(ABC):
    """The class is a variant, and an instance adds a table's choices. A game keeps its own."""

    # The hooks come first. A variant overrides any of them.

    deck: ClassVar[Cards] = ALL_CARDS
    hole_cards: ClassVar[int] = 2
    streets: ClassVar[tuple[Street, ...]]
    wild_cards: ClassVar[Collection[Card]] = ()
    hand_type: ClassVar[type[Hand]] = Hand

    def hand(self, cards: Cards, board: Cards) -> Hand:
        """The best that a player's own cards make with the board so far."""
        if self.wild_cards:
            return best_wild_hand(cards + board, self.wild_cards, self.deck, self.hand_type)
        return best_hand(cards + board, self.hand_type)

    def low(self, cards: Cards, board: Cards) -> Low | None:
        """Their best low hand. Half of each pot goes to the best low, if anybody in it has one."""
        return None

    def winners(self, players: Sequence["Player"]) -> list["Player"]:
        """Which of the players at a showdown win. Both lists are in turn order."""
        best = max(player.hand for player in players)
        return [player for player in players if player.hand == best]

    def low_winners(self, players: Sequence["Player"]) -> list["Player"]:
        lows = {player: low for player in players if (low := player.low)}
        return [player for player, low in lows.items() if low == max(lows.values())]

    @abstractmethod
    def bet_limits(self, player: "Player", round_: "Round") -> tuple[int, int]:
        """The least and the most to bet, or to raise by. The game holds both to their stack."""

    # What the rest of the program needs to know about a variant.

    name: ClassVar[str]
    """The variant's name in commands, the API and the database."""
    label: ClassVar[str]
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
    names_any_hand: ClassVar[bool] = True
    """False if that takes a user's code, which only a running game may call."""

    # What a table chooses. A variant redeclares whichever of the first three apply to it.

    stakes: Stakes = field(default=Stakes(0, 0), init=False, repr=False)
    betting: Betting | None = field(default=None, init=False, repr=False)
    fixed_bet: int | None = field(default=None, init=False, repr=False)
    chip: Chip = DOLLAR
    open_cards: bool = False
    """Whether spectators see every hand. A strategy never does."""

    @classmethod
    def full_label(cls) -> str:
        """For somebody who is choosing a game, and may not know this one."""
        return cls.label

    @classmethod
    def board_cards(cls) -> int:
        return sum([street.cards for street in cls.streets])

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
    def allows_mucking(self) -> bool:
        """Only if the best hand wins is a hand that loses to one sure to lose to them all."""
        return type(self).winners is Rules.winners and type(self).low_winners is Rules.low_winners

    @property
    def offers_showing(self) -> bool:
        """Whether a player may turn up a hand that nobody saw, once the game is over."""
        return self.has_blinds and not self.open_cards

    def at_level(self, levels: Sequence[Level], game_number: int) -> Self:
        """These rules with the stakes that a schedule gives that game."""
        reached = [level for first, level in first_hands(levels) if first <= game_number]
        return replace(self, stakes=reached[-1].stakes) if reached else self

    def shuffled_deck(self, random: Random | None = None) -> Deck:
        return Deck.shuffled(random, self.deck)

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

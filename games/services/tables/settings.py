"""The choices that make a table. The lobby, the API and the terminal share these limits."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from games.bots import DEFAULT_THRESHOLD
from games.engine import MAX_PLAYERS, STRUCTURES, VARIANTS, ClassicRules, Rank, Rules, Stakes
from games.models import Table
from games.models.table import TIME_BANK, TURN_SECONDS
from games.services.errors import InvalidError
from games.services.play.built_in_bots import STANDARD, require_built_in
from games.services.validation import require_between, require_name, require_one_of

MAX_MONEY = 1_000_000_000
MAX_LIVE_GAMES = 100_000
MAX_TERMINAL_GAMES = 1_000_000_000
GAMES_PER_LEVEL = 10
LEAST_BUY_IN_BIG_BLINDS = 20

_STAKES = ("betting", "small_blind", "big_blind", "ante", "is_big_blind_ante")
CHOICES_OF_GAME = {
    "": ("threshold", "fixed_bet", "allows_rebuys"),
    "cash": (*_STAKES, "min_buy_in", "max_buy_in", "allows_rebuys"),
    "sit_and_go": (*_STAKES, "games_per_level"),
}
"""By format, the settings that not every table has. The classic game has no format."""
GAME_CHOICES = {name for names in CHOICES_OF_GAME.values() for name in names}


@dataclass(frozen=True, kw_only=True)
class TableSettings:
    """Make one with `of`, which fills in the defaults that depend on the other choices."""

    LIMITS: ClassVar[dict[str, tuple[int, int]]] = {
        "n_player": (2, MAX_PLAYERS),
        "n_games": (1, MAX_LIVE_GAMES),
        "money": (1, MAX_MONEY),
        "threshold": (int(min(Rank)), int(max(Rank))),
        "fixed_bet": (1, MAX_MONEY),
        "small_blind": (1, MAX_MONEY),
        "big_blind": (1, MAX_MONEY),
        "ante": (0, MAX_MONEY),
        "min_buy_in": (1, MAX_MONEY),
        "max_buy_in": (1, MAX_MONEY),
        "games_per_level": (1, 1000),
        "pace": (0, 3600),
        "turn_seconds": (1, 3600),
        "time_bank": (0, 3600),
    }

    name: str = ""
    rules: str = "classic"
    betting: str = ""
    format: str = ""
    n_player: int = 6
    n_games: int | None = 10
    seats_for_people: int = 0
    strategies: tuple[str, ...] = ()
    """A built-in for each bot, in seat order. Without any, all are `standard`."""
    money: int = ClassicRules.usual_stack
    threshold: int = DEFAULT_THRESHOLD
    fixed_bet: int | None = None
    small_blind: int | None = None
    big_blind: int | None = None
    ante: int = 0
    is_big_blind_ante: bool = False
    min_buy_in: int | None = None
    max_buy_in: int | None = None
    games_per_level: int | None = None
    pace: float = 1
    open_cards: bool = True
    is_public: bool = True
    allows_watchers: bool = True
    allows_rebuys: bool = False
    turn_seconds: int = TURN_SECONDS
    time_bank: int = TIME_BANK

    @classmethod
    def of(cls, **chosen: Any) -> Self:
        cls._require_within_limits(chosen)  # first, so that no error names a derived value
        variant = VARIANTS.get(chosen.get("rules", cls.rules))
        defaults = _defaults_with_blinds(variant, chosen) if variant and variant.has_blinds else {}
        defaults["is_public"] = not chosen.get("seats_for_people")
        return cls(**defaults | chosen)

    def __post_init__(self) -> None:
        self._require_known_game()
        self._require_within_limits(vars(self))
        require_between("bots", self.bots, 0, self.n_player)
        assert len(self.strategies) in (0, self.bots), "name every bot, or none"
        for strategy in self.strategies:
            require_built_in(strategy, self.rules)
        if self.variant.has_blinds:
            self._require_playable_stakes()
        object.__setattr__(self, "name", self.name.strip() and require_name(self.name))

    @property
    def variant(self) -> type[Rules]:
        return VARIANTS[self.rules]

    @property
    def bots(self) -> int:
        return self.n_player - self.seats_for_people

    @property
    def line_up(self) -> dict[int, str]:
        """The bots' strategies, by seat."""
        strategies = self.strategies or (STANDARD,) * self.bots
        return dict(enumerate(strategies, start=self.seats_for_people + 1))

    @property
    def warnings(self) -> list[str]:
        """Stakes that a newcomer cannot cover. Such a table plays, but is nearly always a slip."""
        stakes = {
            "small blind": self.small_blind,
            "big blind": self.big_blind,
            "ante": self.ante,
            "fixed bet": self.fixed_bet,
        }
        stacks = {"money each": self.money, "least buy-in": self.min_buy_in or self.money}
        clashes = [
            f"The {stake}, ${amount:,}, is more than the {stack}, ${money:,}."
            for stack, money in stacks.items()
            for stake, amount in stakes.items()
            if amount and amount > money
        ]
        return clashes[:1]  # the others mostly follow from it

    def with_defaults_for_people(self, *, free_bets: bool = False) -> Self:
        """Hidden cards and, in the classic game, a fixed bet: any above $1 is a mistake."""
        if not self.seats_for_people:
            return self
        is_free = free_bets or self.variant.has_blinds
        return replace(self, open_cards=False, fixed_bet=self.fixed_bet or (None if is_free else 1))

    @classmethod
    def _require_within_limits(cls, values: dict[str, Any]) -> None:
        for field, (least, most) in cls.LIMITS.items():
            if (value := values.get(field)) is not None:
                require_between(field, value, least, most)

    def _require_known_game(self) -> None:
        require_one_of("rules", self.rules, VARIANTS)
        if self.betting:
            require_one_of("betting", self.betting, STRUCTURES)
        if self.variant.has_blinds:
            require_one_of("format", self.format, Table.Format.values)
        elif self.format:
            raise InvalidError("the classic game has no format")
        game = f"a {Table.Format(self.format).label}" if self.format else "the classic game"
        for name in sorted(GAME_CHOICES.difference(CHOICES_OF_GAME[self.format])):
            if getattr(self, name) != getattr(TableSettings, name):
                raise InvalidError(
                    f"{game} has no {name.removeprefix('is_').removeprefix('allows_')}"
                )

    def _require_playable_stakes(self) -> None:
        variant = self.variant
        require_between(f"n_player in {variant.label}", self.n_player, 2, variant.max_players())
        if not (self.small_blind and self.big_blind and self.small_blind <= self.big_blind):
            raise InvalidError("the small blind cannot be more than the big blind")
        if self.is_big_blind_ante and not self.ante:
            raise InvalidError("a big-blind ante needs an ante of $1 or more")
        least, most = self.min_buy_in or self.money, self.max_buy_in or self.money
        # A value that was left out equals another, and the message must name those that were not.
        if least > most != self.money:
            raise InvalidError("the least buy-in cannot be more than the most")
        money = f"the money each, ${self.money:,},"
        if self.money < least:
            raise InvalidError(f"{money} is below the least buy-in, ${least:,}")
        if self.money > most:
            raise InvalidError(f"{money} is above the most buy-in, ${most:,}")


class TerminalSettings(TableSettings):
    """In the terminal the time and the disk are the user's own, so a table may be longer."""

    LIMITS = TableSettings.LIMITS | {"n_games": (1, MAX_TERMINAL_GAMES)}
    n_games: int


def _defaults_with_blinds(variant: type[Rules], chosen: dict[str, Any]) -> dict[str, Any]:
    """What is left out follows what is chosen, so that one changed number is never refused."""
    small = chosen.get("small_blind", max(1, chosen.get("big_blind", Stakes.big_blind) // 2))
    big = chosen.get("big_blind", min(2 * small, MAX_MONEY))
    stakes = {"small_blind": small, "big_blind": big}
    most = chosen.get("max_buy_in", MAX_MONEY)
    usual = min(variant.usual_stack * big // Stakes.big_blind, most)
    money = chosen.get("money", max(usual, chosen.get("min_buy_in", 1)))
    if chosen.get("format") == Table.Format.SIT_AND_GO:
        return stakes | {"money": money, "games_per_level": GAMES_PER_LEVEL, "n_games": None}
    buy_in = {"min_buy_in": min(money, most, LEAST_BUY_IN_BIG_BLINDS * big), "max_buy_in": money}
    return stakes | buy_in | {"money": money, "format": Table.Format.CASH.value}

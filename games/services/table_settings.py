"""The choices that make a table. The lobby, the API and the terminal share these limits."""

from dataclasses import dataclass, replace
from reprlib import repr as shortened
from typing import ClassVar, Self

from games.bots import DEFAULT_THRESHOLD
from games.engine import MAX_PLAYERS, STARTING_MONEY, Rank
from games.models.table import TIME_BANK, TURN_SECONDS
from games.services.checks import require_between, require_name
from games.services.errors import InvalidError

RULES = ("classic",)
MAX_MONEY = 1_000_000_000
MAX_LIVE_GAMES = 100_000
MAX_TERMINAL_GAMES = 1_000_000_000


@dataclass(frozen=True, kw_only=True)
class TableSettings:
    LIMITS: ClassVar[dict[str, tuple[int, int]]] = {
        "n_player": (2, MAX_PLAYERS),
        "n_games": (1, MAX_LIVE_GAMES),
        "money": (1, MAX_MONEY),
        "threshold": (int(min(Rank)), int(max(Rank))),
        "fixed_bet": (1, MAX_MONEY),
        "pace": (0, 3600),
        "turn_seconds": (1, 3600),
        "time_bank": (0, 3600),
    }

    name: str = ""
    rules: str = "classic"
    n_player: int = 6
    n_games: int | None = 10
    seats_for_people: int = 0
    money: int = STARTING_MONEY
    threshold: int = DEFAULT_THRESHOLD
    fixed_bet: int | None = None
    pace: float = 1
    open_cards: bool = True
    is_public: bool = True
    allows_watchers: bool = True
    allows_rebuys: bool = False
    turn_seconds: int = TURN_SECONDS
    time_bank: int = TIME_BANK

    def __post_init__(self) -> None:
        if self.rules not in RULES:
            raise InvalidError(f"rules must be {' or '.join(RULES)}, not {shortened(self.rules)}")
        for field, (least, most) in self.LIMITS.items():
            if (value := getattr(self, field)) is not None:
                require_between(field, value, least, most)
        require_between("bots", self.bots, 0, self.n_player)
        object.__setattr__(self, "name", self.name.strip() and require_name(self.name))

    @property
    def bots(self) -> int:
        return self.n_player - self.seats_for_people

    def with_defaults_for_people(self, *, free_bets: bool = False) -> Self:
        """Hidden cards, and a fixed bet: with free bets, any above $1 is a person's mistake."""
        if not self.seats_for_people:
            return self
        return replace(
            self, open_cards=False, fixed_bet=self.fixed_bet or (None if free_bets else 1)
        )


class TerminalSettings(TableSettings):
    """In the terminal the time and the disk are the user's own, so a table may be longer."""

    LIMITS = TableSettings.LIMITS | {"n_games": (1, MAX_TERMINAL_GAMES)}
    n_games: int

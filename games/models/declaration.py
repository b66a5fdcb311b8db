"""What the declaration of a setting holds. The settings themselves are in settings.py."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from enum import Flag
from typing import Any, NamedTuple

from django.db import models
from django.db.models import BooleanField, CharField, FloatField, JSONField

from games.engine import CENT

# A table's kind is its format. A table without blinds has no format, and its kind is "classic".
CLASSIC, CASH, SIT_AND_GO = "classic", "cash", "sit_and_go"
KINDS = {CLASSIC: "the classic game", CASH: "a cash game", SIT_AND_GO: "a sit-and-go"}
WITH_BLINDS = (CASH, SIT_AND_GO)

# The places that take a setting from its declaration. A form takes those that have a topic.
Place = Flag("Place", ["API", "ADMIN", "VIEW", "PLAY", "ARENA"])
API, ADMIN, VIEW, PLAY, ARENA = Place
EVERYWHERE = API | ADMIN | VIEW | PLAY | ARENA


class Topic(NamedTuple):
    """A heading under which a form groups settings."""

    key: str
    title: str
    when_off: str = "None"
    """What the folded topic says while nothing in it is set."""


BASICS = Topic("basics", "Game and stakes")
GAME = Topic("game", "Format and betting", "The usual bets")
BUY_INS = Topic("buy-ins", "Buy-ins", "No rebuys")
HOME_GAME = Topic("home-game", "Home-game options", "No straddles, bomb pots or second runs")
CLOCK = Topic("clock", "Clock and length")
PRIVACY = Topic("privacy", "Privacy", "Hidden cards")
BOTS = Topic("bots", "Bots")

TOPICS = (BASICS, GAME, BUY_INS, HOME_GAME, CLOCK, PRIVACY, BOTS)


@dataclass(frozen=True)
class Setting:
    column: "models.Field[Any, Any]"
    label: str
    places: Place
    default: Any
    """`draft_table` works out the defaults that depend on other settings."""
    alias: str = ""
    kinds: Collection[str] = tuple(KINDS)
    limits: tuple[float, float] | None = None
    choices: Collection[str] = ()
    unit: str = ""
    help: str = ""
    topic: Topic | None = None
    hint: str = ""
    """The line that explains it in a form."""
    words: Mapping[str, str] = field(default_factory=dict)
    """What a page calls each of its choices."""
    placeholder: str | None = None
    """With a placeholder, even a blank one, the form's field starts empty."""

    @property
    def key(self) -> str:
        """Its name in the API and in the live view."""
        return self.alias or self.column.name

    @property
    def flag(self) -> str:
        return f"--{self.key.replace('_', '-')}"

    @property
    def is_amount(self) -> bool:
        """An amount is chosen and shown in dollars, and stored in chips."""
        return self.unit == "$"

    @property
    def type(self) -> type:
        if isinstance(self.column, JSONField):
            return list[str] if self.choices else list[float]
        types = {BooleanField: bool, CharField: str, FloatField: float}
        return float if self.is_amount else types.get(type(self.column), int)

    @property
    def title(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label

    def text(self, value: Any) -> str:
        """A chosen value as a page shows it."""
        if value is None or isinstance(value, bool):
            return "Yes" if value else "No"
        if self.words:
            return self.words[value]
        if self.is_amount:
            return CENT.text(CENT.chips(value))
        return f"{value} {self.unit}".strip().removesuffix(".0")

    @property
    def description(self) -> str:
        """For the API's document and for `--help`."""
        what = f"{self.title}: {', '.join(self.choices)}." if self.choices else f"{self.title}."
        lacking = [words for kind, words in KINDS.items() if kind not in self.kinds]
        where = f"Not in {' or '.join(lacking)}." if lacking else ""
        return " ".join(filter(None, [what, self.help, where]))

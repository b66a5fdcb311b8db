"""A table's settings, each declared once: its column, its limits, its words and where it appears.

Validation, the lobby's form, the API, the commands' flags, the live view and the admin all read
`SETTINGS`. So a new option is one declaration here, and a migration.
"""

from typing import Any, TypeVar

from django.db import models
from django.db.models import (
    BooleanField,
    CharField,
    FloatField,
    JSONField,
    PositiveBigIntegerField,
    PositiveIntegerField,
    PositiveSmallIntegerField,
)

from games.bots import DEFAULT_THRESHOLD
from games.engine import (
    CENT,
    DOLLAR,
    MAX_PLAYERS,
    STRUCTURES,
    VARIANTS,
    Chip,
    ClassicRules,
    Rank,
    Rules,
)
from games.formats.names import MAX_NAME_LENGTH
from games.house_rules import variant_from
from games.house_rules.declaration import LONGEST_NAME
from games.models.declaration import (
    ADMIN,
    API,
    ARENA,
    BASICS,
    BOTS,
    BUY_INS,
    CASH,
    CLASSIC,
    CLOCK,
    EVERYWHERE,
    GAME,
    HOME_GAME,
    PLAY,
    PRIVACY,
    SIT_AND_GO,
    VIEW,
    WITH_BLINDS,
    Place,
    Setting,
)

MAX_MONEY = 1_000_000_000
MAX_LIVE_GAMES = 100_000
MAX_TERMINAL_GAMES = 1_000_000_000
GAMES_PER_LEVEL = 10
MIN_BUY_IN_BIG_BLINDS = 20
BOMB_POT_BIG_BLINDS = 2
CHIPS: dict[float, Chip] = {1: DOLLAR, 0.01: CENT}


_Column = TypeVar("_Column", bound="models.Field[Any, Any]")
_declared: list[Setting] = []


def setting(column: _Column, label: str, places: Place, **details: Any) -> _Column:
    """Declares a column as a setting. Only the column is part of the schema."""
    details.setdefault("default", column.get_default() if column.has_default() else None)
    _declared.append(Setting(column, label, places, **details))
    return column


def amount(
    column: _Column, label: str, places: Place, least: float = 0.01, **details: Any
) -> _Column:
    return setting(column, label, places, unit="$", limits=(least, MAX_MONEY), **details)


class TableSettings(models.Model):
    """What a host chooses. The form and `--help` list the settings in this order."""

    class Format(models.TextChoices):
        CASH = "cash", "cash game"
        SIT_AND_GO = "sit_and_go", "sit-and-go"

    class RunTwice(models.TextChoices):
        OFF = "off"
        ASK = "ask"
        ALWAYS = "always"

    # fmt: off
    name = setting(
        CharField(max_length=MAX_NAME_LENGTH), "Table name", API | VIEW,
        default="", help="By default one is made up.", topic=BASICS, placeholder="Optional",
    )
    rules = setting(
        CharField(max_length=LONGEST_NAME), "Game", API | VIEW | PLAY | ARENA,
        default=ClassicRules.name, choices=VARIANTS, help="By default classic.", topic=BASICS,
    )
    format = setting(
        CharField(max_length=16, choices=Format, blank=True), "Format", API | PLAY,
        choices=Format.values, kinds=WITH_BLINDS, help="By default cash, whose blinds never rise.",
        topic=GAME, words={CASH: "Cash game", SIT_AND_GO: "Sit-and-go"},
        hint="In a sit-and-go the blinds rise until one player is left.",
    )
    betting = setting(
        CharField(max_length=16, blank=True), "Betting", API | PLAY | ARENA,
        default="", choices=STRUCTURES, kinds=WITH_BLINDS, help="Each game has its own default.",
        topic=GAME, words={"": "As usual"} | {key: each.label for key, each in STRUCTURES.items()},
        hint="Hold'em is usually no limit, and Omaha pot limit.",
    )
    rotation = setting(
        JSONField(default=list, blank=True), "Rotation", API | VIEW,
        choices=VARIANTS, kinds=WITH_BLINDS, help="Each of these is dealt for one orbit.",
        topic=GAME, hint="Add other games, and each is dealt for one orbit in turn.",
    )
    n_player = setting(
        PositiveSmallIntegerField(), "Seats", API | VIEW,
        default=6, limits=(2, MAX_PLAYERS), help="2 to 23, or at most 10 in a game with blinds.",
        topic=BASICS,
    )
    n_games = setting(
        PositiveIntegerField(null=True, blank=True), "Hands", API | VIEW,
        default=10, limits=(1, MAX_LIVE_GAMES), help="Null sets no number.",
        topic=CLOCK, hint="The table ends after this many.", placeholder="Until the host ends it",
    )
    chip_size = setting(
        FloatField(default=1), "Smallest chip", API | PLAY | ARENA,
        alias="chip", help="1 or 0.01. By default 0.01 if any amount has cents.",
    )
    small_blind = amount(
        PositiveBigIntegerField(null=True, blank=True), "Small blind", API | ADMIN | PLAY | ARENA,
        kinds=WITH_BLINDS, help="By default 1, or half the big blind.",
        topic=BASICS, placeholder="Half the big",
    )
    big_blind = amount(
        PositiveBigIntegerField(null=True, blank=True), "Big blind", API | ADMIN | PLAY | ARENA,
        kinds=WITH_BLINDS, help="By default twice the small blind.",
        topic=BASICS, placeholder="Twice the small",
    )
    ante = amount(
        PositiveBigIntegerField(default=0), "Ante", API | ADMIN | PLAY | ARENA,
        least=0, kinds=WITH_BLINDS,
        topic=GAME, hint="Everybody pays it before each hand.", placeholder="None",
    )
    is_big_blind_ante = setting(
        BooleanField(default=False), "Big-blind ante", API | ADMIN | PLAY,
        alias="big_blind_ante", kinds=WITH_BLINDS, help="The big blind alone pays the ante.",
        topic=GAME, hint="The big blind alone pays the ante.",
    )
    min_buy_in = amount(
        PositiveBigIntegerField(null=True, blank=True), "Min buy-in", API | ADMIN,
        kinds=[CASH], topic=BUY_INS, placeholder=f"{MIN_BUY_IN_BIG_BLINDS} big blinds",
        hint="The smallest stack to sit down with.",
    )
    max_buy_in = amount(
        PositiveBigIntegerField(null=True, blank=True), "Max buy-in", API | ADMIN,
        kinds=[CASH], topic=BUY_INS, placeholder="Starting stack",
        hint="The largest stack to buy or top up to.",
    )
    money = amount(
        PositiveBigIntegerField(), "Starting stack", EVERYWHERE,
        default=ClassicRules.usual_stack, help="By default $10, or 100 big blinds.",
        topic=BASICS, placeholder="As usual",
    )
    games_per_level = setting(
        PositiveIntegerField(null=True, blank=True), "Hands per level", API | ADMIN | PLAY,
        limits=(1, 1000), kinds=[SIT_AND_GO], help=f"By default {GAMES_PER_LEVEL}.",
        topic=GAME, hint="The blinds rise after this many.", placeholder=str(GAMES_PER_LEVEL),
    )
    payouts = setting(
        JSONField(default=list, blank=True), "Prizes", API | VIEW,
        kinds=[SIT_AND_GO], unit="%", help="Each paid place's share of all the starting stacks.",
        topic=GAME, hint="Each place's share of all the stacks, such as 50 30 20.",
        placeholder="100",
    )
    fixed_bet = amount(
        PositiveBigIntegerField(null=True, blank=True), "Fixed bet", EVERYWHERE,
        kinds=[CLASSIC], help="Without one, any bet is allowed.",
        topic=GAME, hint="Usually $1 among friends, and none among bots.", placeholder="As usual",
    )
    allows_straddles = setting(
        BooleanField(default=False), "Straddles", API | ADMIN | VIEW,
        alias="straddle", kinds=[CASH], help="The player after the big blind may post double.",
        topic=HOME_GAME, hint="The player after the big blind may post double, and act last.",
    )
    bomb_pot_every = setting(
        PositiveSmallIntegerField(null=True, blank=True), "Bomb pot every", API | ADMIN | VIEW,
        limits=(1, 1000), kinds=[CASH], unit="hands", help="Every Nth hand is a bomb pot.",
        topic=HOME_GAME, hint="Everybody antes, and play starts on the flop.", placeholder="Off",
    )
    bomb_pot_ante = amount(
        PositiveBigIntegerField(null=True, blank=True), "Bomb pot ante", API | ADMIN | VIEW,
        kinds=[CASH], help=f"By default {BOMB_POT_BIG_BLINDS} big blinds.",
        topic=HOME_GAME, hint="What each player puts in.",
        placeholder=f"{BOMB_POT_BIG_BLINDS} big blinds",
    )
    has_double_board = setting(
        BooleanField(default=False), "Double board", API | ADMIN | VIEW,
        alias="double_board", kinds=[CASH], help="A bomb pot has two boards.",
        topic=HOME_GAME, hint="A bomb pot has two boards, each for half the pot.",
    )
    run_twice = setting(
        CharField(max_length=8, default="off"), "Run it twice", API | ADMIN | VIEW,
        choices=RunTwice.values, kinds=[CASH], help="After an all-in, the rest is dealt twice.",
        topic=HOME_GAME, words={"off": "Never", "ask": "If all agree", "always": "Always"},
        hint="After an all-in, the rest of the board is dealt twice.",
    )
    allows_rabbit = setting(
        BooleanField(default=False), "Rabbit hunting", API | ADMIN | VIEW,
        alias="rabbit", kinds=[CASH], help="A player may show the cards that would have come.",
        topic=HOME_GAME, hint="After a hand, see the cards that would have come.",
    )
    allows_rebuys = setting(
        BooleanField(default=False), "Rebuys", API | VIEW, alias="rebuys", kinds=[CLASSIC, CASH],
        topic=BUY_INS, hint="A player who runs low or goes broke may buy more.",
    )
    approves_buy_ins = setting(
        BooleanField(default=False), "Approve buy-ins", API | ADMIN | VIEW,
        alias="approve_buy_ins", help="The host approves each seat, rebuy and top-up.",
        topic=BUY_INS, hint="The host approves each seat, rebuy and top-up.",
    )
    turn_seconds = setting(
        PositiveSmallIntegerField(default=30), "Turn", API | ADMIN | VIEW,
        limits=(1, 3600), unit="seconds", topic=CLOCK, hint="The time to act.",
    )
    time_bank = setting(
        PositiveSmallIntegerField(default=30), "Time bank", API | ADMIN | VIEW,
        limits=(0, 3600), unit="seconds", topic=CLOCK, hint="Extra time for a hard decision.",
    )
    threshold = setting(
        PositiveSmallIntegerField(), "Threshold", API | ADMIN | VIEW | PLAY,
        default=DEFAULT_THRESHOLD, limits=(int(min(Rank)), int(max(Rank))), kinds=[CLASSIC],
        help=f"Standard bots fold a worse rank. By default {DEFAULT_THRESHOLD}.",
        topic=BOTS, hint="Standard bots fold anything worse.",
    )
    pace = setting(
        FloatField(), "Pace", API | ADMIN | VIEW,
        default=1, limits=(0, 3600), unit="seconds", help="The wait before each automatic step.",
        topic=CLOCK, hint="The wait before each deal and each bot's move.",
    )
    open_cards = setting(
        BooleanField(), "Open cards", API | VIEW, help="By default, if bots fill every seat.",
        topic=PRIVACY, hint="Everybody sees every hand, as in a lesson.",
    )
    is_public = setting(
        BooleanField(), "Listed in the lobby", API | VIEW,
        alias="public", help="By default, if bots fill every seat.",
    )
    allows_watchers = setting(BooleanField(default=True), "Spectators", VIEW, alias="watchers")
    # fmt: on
    house_rules = JSONField(
        null=True, blank=True, editable=False, help_text="The outline of each, by its name"
    )

    class Meta:
        abstract = True

    @property
    def chip(self) -> Chip:
        """What the table's settings, its seats' stacks and its ledger count in."""
        return CHIPS[self.chip_size]

    def chosen(self, name: str) -> Any:
        """A setting as a host chooses it, with an amount in dollars."""
        value = getattr(self, name)
        if name == "chip_size":
            return self.chip.dollars(1)
        return self.chip.dollars(value) if value and SETTINGS[name].is_amount else value

    def variant_named(self, name: str) -> type[Rules]:
        """House rules are the version that the table chose, or a stand-in for it."""
        stored = self.house_rules and self.house_rules.get(name)
        return variant_from(stored) if stored else VARIANTS[name]

    @property
    def variant(self) -> type[Rules]:
        return self.variant_named(self.rules)

    @property
    def variants(self) -> list[type[Rules]]:
        """Those of its rotation, or its only one."""
        return [self.variant_named(name) for name in self.rotation or [self.rules]]

    @property
    def has_blinds(self) -> bool:
        return self.variant.has_blinds

    @property
    def kind(self) -> str:
        return self.format if self.has_blinds else CLASSIC


SETTINGS = {each.column.name: each for each in _declared}


def settings_in(place: Place) -> dict[str, Setting]:
    return {name: each for name, each in SETTINGS.items() if place in each.places}

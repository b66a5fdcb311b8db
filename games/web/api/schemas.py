"""The bodies that the API takes. Types are checked here, and ranges by the services."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from games.services.tables.schema import NULL_IS_A_CHOICE, SettingsSchema
from games.services.tables.settings import Draft, draft_table, variant_named
from games.services.tournaments import settings as tournaments

ClubId = Annotated[
    str | None, Field(description="The id of a club that the caller is in", pattern=r"^[^\x00]*$")
]


class NewPlayer(BaseModel, strict=True, extra="forbid"):
    """A name for a new player, or a code for one who exists."""

    model_config = ConfigDict(json_schema_extra={"examples": [{"name": "Careful bot"}]})

    name: str | None = Field(default=None, description="1 to 64 characters")
    code: str | None = Field(default=None, description="A device's code, or a recovery code")


class NewTable(SettingsSchema):  # type: ignore[misc, valid-type]
    """Every field is optional, and some defaults depend on the game."""

    model_config = ConfigDict(
        strict=True,
        extra="forbid",
        json_schema_extra={"examples": [{"rules": "holdem", "n_player": 6, "bots": 5}]},
    )

    bots: int | None = Field(default=None, description="How many seats they take: by default all")
    strategies: list[str] | None = Field(
        default=None, description="A built-in for each bot, in seat order. It sets `bots`"
    )
    club: ClubId = None

    def draft(self) -> Draft:
        """Only the fields that were sent are passed on, since the defaults depend on the game."""
        sent = self.model_dump(exclude_unset=True, exclude={"club"}).items()
        chosen = {name: each for name, each in sent if each is not None or name in NULL_IS_A_CHOICE}
        if variant_named(self.rules).has_blinds:
            chosen.pop("threshold", None)  # the API promises to ignore it in such a game
        return draft_table(**chosen)


class NewLevel(BaseModel, strict=True, extra="forbid"):
    small_blind: float
    big_blind: float
    ante: float | None = None
    big_blind_ante: bool | None = None
    seconds: float | None = None
    hands: int | None = None
    from_game: int | None = Field(default=None, description="As a sit-and-go lists its levels")
    break_seconds: float | None = Field(default=None, description="A break after this level")


class NewTournament(BaseModel, strict=True, extra="forbid", allow_inf_nan=False):
    """Every field is optional. docs/reference/tournaments.md has the defaults."""

    name: str | None = None
    rules: str | None = Field(default=None, description="Any game with blinds. By default holdem")
    betting: str | None = None
    rotation: list[str] | None = None
    seats: int | None = Field(default=None, description="At each table")
    money: float | None = Field(default=None, description="The starting stack")
    players: int | None = Field(default=None, description="How many the levels should suit")
    minutes: float | None = Field(default=None, description="How long it should last")
    level_seconds: float | None = None
    level_hands: int | None = None
    levels: list[NewLevel | list[float]] | None = Field(
        default=None, description="Objects, or [small blind, big blind] with an optional ante"
    )
    big_blind_ante: bool | None = None
    buy_in: float | None = None
    payouts: list[float] | None = Field(default=None, description="Percentages that add up to 100")
    late_levels: int | None = Field(default=None, description="Entry stays open for so many levels")
    re_entries: int | None = Field(default=None, description="For each player")
    starts_at: float | None = Field(default=None, description="In seconds since 1970")
    approve_buy_ins: bool | None = None
    bots: int | None = Field(default=None, description="How many built-in bots enter")
    pace: float | None = None
    turn_seconds: int | None = None
    time_bank: int | None = None
    club: ClubId = None

    def draft(self) -> tournaments.Draft:
        return tournaments.draft_tournament(**self.model_dump(exclude_none=True, exclude={"club"}))


class NewEntry(BaseModel, strict=True, extra="forbid"):
    name: str | None = Field(default=None, description="By default the caller's own")
    bot: bool = Field(default=False, description="Whether a program plays this entry")


class NewClub(BaseModel, strict=True, extra="forbid"):
    name: str = Field(description="1 to 64 characters", examples=["Thursday poker"])


class NewMember(BaseModel, strict=True, extra="forbid"):
    invitation: str
    name: str | None = Field(default=None, description="By default the caller's own")

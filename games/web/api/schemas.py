"""The bodies that the API takes. Types are checked here, and ranges by the services."""

from pydantic import BaseModel, ConfigDict, Field

from games.services.tables.schema import NULL_IS_A_CHOICE, SettingsSchema
from games.services.tables.settings import Draft, draft_table, variant_named


class NewPlayer(BaseModel, strict=True, extra="forbid"):
    name: str = Field(description="1 to 64 characters", examples=["Careful bot"])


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

    def draft(self) -> Draft:
        """Only the fields that were sent are passed on, since the defaults depend on the game."""
        sent = self.model_dump(exclude_unset=True).items()
        chosen = {name: each for name, each in sent if each is not None or name in NULL_IS_A_CHOICE}
        if variant_named(self.rules).has_blinds:
            chosen.pop("threshold", None)  # the API promises to ignore it in such a game
        return draft_table(**chosen)

"""The bodies that the API takes. Types are checked here, and ranges by the services."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field, create_model

from games.models.settings import API, Setting, settings_in
from games.services.tables.settings import Draft, draft_table, variant_named

_NULL_IS_A_CHOICE = ("n_games", "fixed_bet")  # for the others, null asks for the default


class NewPlayer(BaseModel, strict=True, extra="forbid"):
    name: str = Field(description="1 to 64 characters", examples=["Careful bot"])


def _field(setting: Setting) -> Any:
    takes_null = setting.column.null or setting.default is None
    field = Field(setting.default, alias=setting.key, description=setting.description)
    return setting.type | None if takes_null else setting.type, field


_Settings: Any = create_model(
    "Settings", **{name: _field(each) for name, each in settings_in(API).items()}
)


class NewTable(_Settings):  # type: ignore[misc]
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
        chosen = {
            name: each for name, each in sent if each is not None or name in _NULL_IS_A_CHOICE
        }
        if variant_named(self.rules).has_blinds:
            chosen.pop("threshold", None)  # the API promises to ignore it in such a game
        return draft_table(**chosen)

"""The settings as JSON, for a new table and for a change. `draft_table` checks their ranges."""

from typing import Any

from pydantic import BaseModel, Field, create_model

from games.models.declaration import API, Setting
from games.models.settings import settings_in

NULL_IS_A_CHOICE = ("n_games", "fixed_bet")  # for the others, null asks for the default


def _field(setting: Setting) -> Any:
    takes_null = setting.column.null or setting.default is None
    field = Field(setting.default, alias=setting.key, description=setting.description)
    return setting.type | None if takes_null else setting.type, field


SettingsSchema: type[BaseModel] = create_model(
    "Settings", **{name: _field(each) for name, each in settings_in(API).items()}
)

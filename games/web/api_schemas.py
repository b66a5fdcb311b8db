"""The bodies that the API takes. Types are checked here, and ranges by the services."""

from dataclasses import replace

from pydantic import BaseModel

from games.services.table_settings import TableSettings

_defaults = TableSettings()


class NewPlayer(BaseModel, strict=True, extra="forbid"):
    name: str


class NewTable(BaseModel, strict=True, extra="forbid"):
    name: str = _defaults.name
    rules: str = _defaults.rules
    n_player: int = _defaults.n_player
    n_games: int | None = _defaults.n_games
    bots: int | None = None
    money: int = _defaults.money
    threshold: int = _defaults.threshold
    fixed_bet: int | None = None
    pace: float = _defaults.pace
    open_cards: bool | None = None
    public: bool = _defaults.is_public
    rebuys: bool = _defaults.allows_rebuys
    turn_seconds: int = _defaults.turn_seconds
    time_bank: int = _defaults.time_bank

    def settings(self) -> TableSettings:
        settings = TableSettings(
            **self.model_dump(exclude={"bots", "open_cards", "public", "rebuys"}),
            seats_for_people=0 if self.bots is None else self.n_player - self.bots,
            is_public=self.public,
            allows_rebuys=self.rebuys,
        ).with_defaults_for_people(free_bets="fixed_bet" in self.model_fields_set)
        return (
            settings if self.open_cards is None else replace(settings, open_cards=self.open_cards)
        )

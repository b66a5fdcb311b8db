"""The bodies that the API takes. Types are checked here, and ranges by the services."""

from dataclasses import replace

from pydantic import BaseModel, Field

from games.services.table_settings import TableSettings

_defaults = TableSettings()


class NewPlayer(BaseModel, strict=True, extra="forbid"):
    name: str


class NewTable(BaseModel, strict=True, extra="forbid"):
    """Only the fields that were sent are passed on, since the defaults depend on the game."""

    name: str = _defaults.name
    rules: str = _defaults.rules
    format: str | None = None
    n_player: int = _defaults.n_player
    n_games: int | None = _defaults.n_games
    bots: int | None = None
    money: int = _defaults.money
    threshold: int = _defaults.threshold
    fixed_bet: int | None = None
    small_blind: int | None = None
    big_blind: int | None = None
    ante: int = _defaults.ante
    is_big_blind_ante: bool = Field(default=False, alias="big_blind_ante")
    min_buy_in: int | None = None
    max_buy_in: int | None = None
    games_per_level: int | None = None
    pace: float = _defaults.pace
    open_cards: bool | None = None
    is_public: bool = Field(default=_defaults.is_public, alias="public")
    allows_rebuys: bool = Field(default=_defaults.allows_rebuys, alias="rebuys")
    turn_seconds: int = _defaults.turn_seconds
    time_bank: int = _defaults.time_bank

    def settings(self) -> TableSettings:
        sent = self.model_dump(exclude={"bots", "open_cards"}, exclude_unset=True)
        chosen = {
            name: each for name, each in sent.items() if each is not None or name == "n_games"
        }
        if self.rules == "holdem":
            chosen.pop("threshold", None)  # it only tunes the classic bot
        settings = TableSettings.of(
            **chosen, seats_for_people=0 if self.bots is None else self.n_player - self.bots
        ).with_defaults_for_people(free_bets="fixed_bet" in sent)
        return (
            settings if self.open_cards is None else replace(settings, open_cards=self.open_cards)
        )

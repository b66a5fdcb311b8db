"""The bodies that the API takes. Types are checked here, and ranges by the services."""

from dataclasses import replace
from reprlib import repr as shortened

from pydantic import BaseModel, ConfigDict, Field

from games.services.errors import InvalidError
from games.services.tables.settings import TableSettings

_defaults = TableSettings()


class NewPlayer(BaseModel, strict=True, extra="forbid"):
    name: str = Field(description="1 to 64 characters", examples=["Careful bot"])


class NewTable(BaseModel):
    """Every field is optional, and some defaults depend on the game."""

    model_config = ConfigDict(
        strict=True,
        extra="forbid",
        json_schema_extra={"examples": [{"rules": "holdem", "n_player": 6, "bots": 5}]},
    )

    name: str = Field(default=_defaults.name, description="By default one is made up")
    rules: str = Field(default=_defaults.rules, description="`classic` or `holdem`")
    format: str | None = Field(default=None, description="Hold'em: `cash` or `sit_and_go`")
    n_player: int = Field(default=_defaults.n_player, description="2 to 23, or to 10 in Hold'em")
    n_games: int | None = Field(default=_defaults.n_games, description="Null sets no number")
    bots: int | None = Field(default=None, description="How many seats they take: by default all")
    strategies: list[str] | None = Field(
        default=None, description="A built-in for each bot, in seat order. It sets `bots`"
    )
    money: int = Field(default=_defaults.money, description="Each. In Hold'em, 100 big blinds")
    threshold: int = Field(
        default=_defaults.threshold, description="Classic: `standard` folds worse"
    )
    fixed_bet: int | None = Field(default=None, description="Classic. Null leaves bets free")
    small_blind: int | None = None
    big_blind: int | None = None
    ante: int = _defaults.ante
    is_big_blind_ante: bool = Field(default=False, alias="big_blind_ante")
    min_buy_in: int | None = None
    max_buy_in: int | None = None
    games_per_level: int | None = Field(default=None, description="Of a sit-and-go")
    pace: float = Field(default=_defaults.pace, description="Seconds before each automatic step")
    open_cards: bool | None = Field(default=None, description="By default, if bots fill every seat")
    is_public: bool | None = Field(
        default=None, alias="public", description="In the lobby: by default if bots fill every seat"
    )
    allows_rebuys: bool = Field(default=_defaults.allows_rebuys, alias="rebuys")
    turn_seconds: int = _defaults.turn_seconds
    time_bank: int = Field(default=_defaults.time_bank, description="In seconds")

    def settings(self) -> TableSettings:
        """Only the fields that were sent are passed on, since the defaults depend on the game."""
        sent = self.model_dump(exclude={"bots", "strategies", "open_cards"}, exclude_unset=True)
        chosen = {
            name: each for name, each in sent.items() if each is not None or name == "n_games"
        }
        if self.rules == "holdem":
            chosen.pop("threshold", None)  # it only tunes the classic bot
        settings = TableSettings.of(
            **chosen,
            seats_for_people=self.n_player - self._count_bots(),
            strategies=tuple(self.strategies or ()),
        ).with_defaults_for_people(free_bets="fixed_bet" in sent)
        return (
            settings if self.open_cards is None else replace(settings, open_cards=self.open_cards)
        )

    def _count_bots(self) -> int:
        if self.strategies is None:
            return self.n_player if self.bots is None else self.bots
        named = len(self.strategies)
        if self.bots not in (None, named):
            raise InvalidError(f"bots is {shortened(self.bots)}, but strategies names {named}")
        if named > self.n_player:
            raise InvalidError(
                f"n_player is {shortened(self.n_player)}, but strategies names {named}"
            )
        return named

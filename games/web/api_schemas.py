"""The bodies that the API takes. Types are checked here, and ranges by the services."""

from pydantic import BaseModel

from games.services.table_settings import TableSettings

_defaults = TableSettings()


class NewPlayer(BaseModel, strict=True, extra="forbid"):
    name: str


class NewTable(BaseModel, strict=True, extra="forbid"):
    name: str = _defaults.name
    rules: str = _defaults.rules
    n_player: int = _defaults.n_player
    n_games: int = _defaults.n_games
    bots: int | None = None
    money: int = _defaults.money
    threshold: int = _defaults.threshold
    fixed_bet: int | None = None
    pace: float = _defaults.pace
    open_cards: bool | None = None
    public: bool = _defaults.is_public

    def settings(self) -> TableSettings:
        people = 0 if self.bots is None else self.n_player - self.bots
        # With free bets, any above $1 is a mistake for a person. An explicit null still frees them.
        default_to_fixed = people and "fixed_bet" not in self.model_fields_set
        return TableSettings(
            name=self.name,
            rules=self.rules,
            n_player=self.n_player,
            n_games=self.n_games,
            seats_for_people=people,
            money=self.money,
            threshold=self.threshold,
            fixed_bet=1 if default_to_fixed else self.fixed_bet,
            pace=self.pace,
            open_cards=not people if self.open_cards is None else self.open_cards,
            is_public=self.public,
        )

"""The form for a new table: its settings, who plays at it, and who can find it."""

from typing import Any

from django import forms

from games.bots import BUILT_INS
from games.engine import MAX_PLAYERS, VARIANTS, HoldemRules
from games.models.declaration import BOTS, CASH, CLASSIC, GAME, PRIVACY, Topic
from games.services.errors import InvalidError, SettingError
from games.services.play.built_in_bots import STANDARD
from games.services.tables.settings import Draft, draft_table
from games.web.tables.settings_form import Row, SettingsForm, as_sentence

_SEATS = [f"seat_{number}" for number in range(1, MAX_PLAYERS + 1)]

# The form starts as a cash game for friends. The API's and the commands' defaults are their own.
_START = {
    "rules": HoldemRules.name,
    "format": CASH,
    "small_blind": HoldemRules.stakes.small_blind,
    "big_blind": HoldemRules.stakes.big_blind,
    "money": HoldemRules.usual_stack,
    "n_player": 8,
    "allows_rebuys": True,
}


class NewTableForm(SettingsForm):
    who = forms.ChoiceField(
        label="Who plays",
        choices=[("friends", "Friends"), ("bots", "Only bots")],
        help_text="Among friends, you can still add a bot to an empty seat.",
        initial="friends",
        required=False,
        widget=forms.RadioSelect,
    )
    visibility = forms.ChoiceField(
        label="Who can find it",
        choices=[("link", "Link only"), ("public", "Public")],
        help_text="A public table is listed in the lobby, for anybody to open.",
        required=False,
        widget=forms.RadioSelect,
    )
    free_bets = forms.BooleanField(
        label="Any bet",
        help_text="Players choose how much to bet.",
        required=False,
        widget=forms.CheckboxInput({"role": "switch"}),
    )

    draft: Draft
    """The table that a valid form asks for."""

    def __init__(self, data: Any = None, **details: Any) -> None:
        super().__init__(data, **details)
        for name, value in _START.items():
            self.fields[name].initial = value
        for name in _SEATS:
            self.fields[name] = forms.ChoiceField(
                choices=[(each, each.capitalize()) for each in BUILT_INS],
                initial=STANDARD,
                required=False,
                error_messages={"invalid_choice": "There is no built-in bot called %(value).40s."},
            )

    def rows_of(self, topic: Topic) -> list[Row]:
        before = {PRIVACY: [Row(self["visibility"])], BOTS: [Row(self["who"])]}
        after = {GAME: [Row(self["free_bets"], kinds=[CLASSIC])]}
        return before.get(topic, []) + super().rows_of(topic) + after.get(topic, [])

    def seats(self) -> list[forms.BoundField]:
        return [self[name] for name in _SEATS]

    def clean(self) -> None:
        super().clean()
        typed = self.cleaned_data
        typed["free_bets"] &= self.kind == CLASSIC
        if typed["free_bets"] and typed.get("fixed_bet"):
            self.add_error("fixed_bet", "Choose a fixed bet or “Any bet”, not both.")
        games = [self.variant, *(VARIANTS[name] for name in typed.get("rotation", ()))]
        smallest = min(games, key=lambda each: each.max_players())
        if (typed.get("n_player") or 0) > (most := smallest.max_players()):
            self.add_error("n_player", f"{smallest.label} seats at most {most} players.")
        if self.errors:
            return
        try:
            self.draft = draft_table(**self.chosen())
        except InvalidError as error:
            name = error.setting if isinstance(error, SettingError) else None
            self.add_error(name, as_sentence(error.message))
            return
        for name, sentence in self.draft.warnings_by_setting.items():
            self.add_error(name, sentence)

    def chosen(self) -> dict[str, Any]:
        typed = self.cleaned_data
        chosen: dict[str, Any] = {"n_player": _START["n_player"], "n_games": None}
        chosen |= super().chosen()
        if typed["free_bets"]:
            chosen["fixed_bet"] = None
        if typed["visibility"]:
            chosen["is_public"] = typed["visibility"] == "public"
        if typed["who"] != "bots":
            return chosen | {"bots": 0}
        strategies = [typed[each] or STANDARD for each in _SEATS[: chosen["n_player"]]]
        return chosen | {"open_cards": True, "strategies": strategies}

    def answers_to_remember(self) -> dict[str, Any]:
        answers = super().answers_to_remember()
        if answers.get("visibility") == ("public" if "who" in answers else "link"):
            del answers["visibility"]
        return answers

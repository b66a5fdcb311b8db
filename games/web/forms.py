"""The lobby's form for a new table."""

from dataclasses import replace
from typing import Any

from django import forms

from games.engine import Rank
from games.formats.names import MAX_NAME_LENGTH, clean_name
from games.services.table_settings import TableSettings

_defaults = TableSettings()


def _number_options(field: str, noun: str, kind: str = "a whole number") -> dict[str, Any]:
    least, most = TableSettings.LIMITS[field]
    rule = f"{noun} must be {kind} from {least} to {most:,}."
    return {
        "min_value": least,
        "max_value": most,
        "initial": getattr(_defaults, field),
        "required": False,  # an empty field takes its default
        "error_messages": dict.fromkeys(["invalid", "min_value", "max_value"], rule),
    }


class NewTableForm(forms.Form):
    who = forms.ChoiceField(
        label="Who plays",
        choices=[("friends", "Friends"), ("bots", "Only bots")],
        initial="friends",
        required=False,
        widget=forms.RadioSelect,
    )
    n_player = forms.IntegerField(
        label="Seats", **_number_options("n_player", "The number of players")
    )
    n_games = forms.IntegerField(
        label="Games",
        widget=forms.NumberInput({"placeholder": "No limit"}),
        **_number_options("n_games", "The number of games") | {"initial": None},
    )
    name = forms.CharField(
        label="Table name",
        max_length=MAX_NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": "Optional", "autocomplete": "off"}),
    )
    visibility = forms.ChoiceField(
        label="Who can find it",
        choices=[("public", "Public"), ("link", "Link only")],
        initial="public",
        required=False,
        widget=forms.RadioSelect,
    )
    money = forms.IntegerField(label="Money each ($)", **_number_options("money", "The money"))
    fixed_bet = forms.IntegerField(
        label="Fixed bet ($)",
        help_text="Empty is $1 among friends, and any bet among bots.",
        **_number_options("fixed_bet", "The fixed bet"),
    )
    threshold = forms.IntegerField(
        label="Threshold",
        help_text="Bots fold anything worse.",
        widget=forms.Select(choices=[(int(r), f"{r}: {r.label}") for r in reversed(Rank)]),
        **_number_options("threshold", "The threshold"),
    )
    pace = forms.FloatField(
        label="Pace",
        help_text="Seconds before each step.",
        **_number_options("pace", "The pace", "a number of seconds"),
    )
    turn_seconds = forms.IntegerField(
        label="Turn (seconds)", **_number_options("turn_seconds", "A turn's seconds")
    )
    time_bank = forms.IntegerField(
        label="Time bank (seconds)", **_number_options("time_bank", "The time bank")
    )
    free_bets = forms.BooleanField(label="Any bet", required=False)
    allows_rebuys = forms.BooleanField(label="Rebuys", required=False)

    OPTIONS = ("money", "fixed_bet", "turn_seconds", "time_bank", "threshold", "pace")

    def clean(self) -> None:
        if self.cleaned_data["free_bets"] and self.cleaned_data.get("fixed_bet"):
            self.add_error("fixed_bet", "Choose a fixed bet or “Any bet”, not both.")

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        try:
            return typed and clean_name(typed)
        except ValueError as error:
            raise forms.ValidationError(f"{str(error).capitalize()}.") from None

    def options(self) -> list[forms.BoundField]:
        return [self[name] for name in self.OPTIONS]

    def has_errors_in_options(self) -> bool:
        return any(field.errors for field in self.options())

    def settings(self) -> TableSettings:
        chosen = {name: value for name, value in self.cleaned_data.items() if value is not None}
        is_public = chosen.pop("visibility") != "link"
        has_people, free_bets = chosen.pop("who") == "friends", chosen.pop("free_bets")
        settings = TableSettings(is_public=is_public, **{"n_games": None} | chosen)
        settings = replace(settings, seats_for_people=settings.n_player if has_people else 0)
        return settings.with_defaults_for_people(free_bets=free_bets)

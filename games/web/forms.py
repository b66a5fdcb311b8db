"""The lobby's form for a new table."""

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
    n_player = forms.IntegerField(
        label="Players", **_number_options("n_player", "The number of players")
    )
    n_games = forms.IntegerField(label="Games", **_number_options("n_games", "The number of games"))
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
        widget=forms.NumberInput({"placeholder": "Any bet"}),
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

    OPTIONS = ("money", "fixed_bet", "threshold", "pace")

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
        return TableSettings(is_public=is_public, **chosen)

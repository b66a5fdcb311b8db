"""The lobby's form for a new table."""

from typing import Any

from django import forms
from django.utils.text import capfirst

from games.bots import BUILT_INS
from games.engine import MAX_PLAYERS, Rank
from games.formats.names import MAX_NAME_LENGTH, clean_name
from games.models.settings import (
    CASH,
    CLASSIC,
    FORM,
    SETTINGS,
    SIT_AND_GO,
    Setting,
    settings_in,
)
from games.services.errors import InvalidError
from games.services.play.built_in_bots import STANDARD
from games.services.tables.settings import Draft, draft_table, variant_named

_GAMES = {CLASSIC: "Classic", CASH: "Hold'em cash game", SIT_AND_GO: "Hold'em sit-and-go"}
_RULES = {CLASSIC: "classic", CASH: "holdem", SIT_AND_GO: "holdem"}
_SEATS = [f"seat_{number}" for number in range(1, MAX_PLAYERS + 1)]


def field_for(setting: Setting) -> forms.Field:
    """A field that is left empty takes the setting's default."""
    shared: dict[str, Any] = {"label": setting.title, "help_text": setting.hint, "required": False}
    shared["initial"] = setting.default if setting.placeholder is None else None
    if setting.type is bool:
        return forms.BooleanField(**shared)
    if setting.limits is None:
        choices = [(name, capfirst(name.replace("_", " "))) for name in setting.choices]
        return forms.ChoiceField(choices=choices, **shared)
    (least, most), is_whole = setting.limits, setting.type is int
    rule = f"{setting.label} must be a {'whole ' * is_whole}number from {least} to {most:,}."
    shared["error_messages"] = dict.fromkeys(["invalid", "min_value", "max_value"], rule)
    # Not a number input, which a browser sends as empty if it cannot read it, as with "5e".
    keypad = "numeric" if is_whole else "decimal"
    widget = forms.TextInput({"inputmode": keypad, "placeholder": setting.placeholder or False})
    number = forms.IntegerField if is_whole else forms.FloatField
    return number(min_value=least, max_value=most, widget=widget, **shared)


class NewTableForm(forms.Form):
    game = forms.ChoiceField(label="Game", choices=_GAMES, initial=CLASSIC, required=False)
    who = forms.ChoiceField(
        label="Who plays",
        choices=[("friends", "Friends"), ("bots", "Only bots")],
        initial="friends",
        required=False,
        widget=forms.RadioSelect,
    )
    name = forms.CharField(
        label=SETTINGS["name"].label,
        max_length=MAX_NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": "Optional", "autocomplete": "off"}),
    )
    visibility = forms.ChoiceField(
        label="Who can find it",
        choices=[("public", "Public"), ("link", "Link only")],
        help_text="By default, link only for friends and public for bots.",
        required=False,
        widget=forms.RadioSelect,
    )
    free_bets = forms.BooleanField(label="Any bet", required=False)

    OPTIONS = tuple(settings_in(FORM))
    draft: Draft
    """The table that a valid form asks for."""

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        for name in ("n_player", "n_games", "allows_rebuys", "open_cards", *self.OPTIONS):
            self.fields[name] = field_for(SETTINGS[name])
        ranks = [(int(rank), f"{rank}: {rank.label}") for rank in reversed(Rank)]
        self.fields["threshold"].widget = forms.Select(choices=ranks)
        for name in _SEATS:
            self.fields[name] = forms.ChoiceField(
                choices=[(each, each.capitalize()) for each in BUILT_INS],
                required=False,
                error_messages={"invalid_choice": "There is no built-in bot called %(value).40s."},
            )

    def clean(self) -> None:
        typed = self.cleaned_data
        kind = typed.get("game") or CLASSIC
        for name, setting in SETTINGS.items():
            if kind not in setting.kinds:  # the page hides the field, so nobody would see an error
                self.errors.pop(name, None)
                typed.pop(name, None)
        if typed["free_bets"] and typed.get("fixed_bet"):
            self.add_error("fixed_bet", "Choose a fixed bet or “Any bet”, not both.")
        variant = variant_named(_RULES[kind])
        if (typed.get("n_player") or 0) > (most := variant.max_players()):
            self.add_error("n_player", f"{variant.label} seats at most {most} players.")
        if self.errors:
            return
        try:
            self.draft = draft_table(**_choices(typed, kind))
        except InvalidError as error:
            raise forms.ValidationError(f"{capfirst(error.message)}.") from None
        for sentence in self.draft.warnings:
            self.add_error(None, sentence)

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        try:
            return typed and clean_name(typed)
        except ValueError as error:
            raise forms.ValidationError(f"{str(error).capitalize()}.") from None

    def options(self) -> list[tuple[forms.BoundField, str]]:
        """Each field, with the kinds of table that show it."""
        return [(self[name], " ".join(SETTINGS[name].kinds)) for name in self.OPTIONS]

    def seats(self) -> list[forms.BoundField]:
        return [self[name] for name in _SEATS]

    def has_line_up(self) -> bool:
        return any(seat.value() not in (None, "", STANDARD) for seat in self.seats())

    def has_errors_in_options(self) -> bool:
        return bool(self.non_field_errors()) or any(self[name].errors for name in self.OPTIONS)


def _choices(typed: dict[str, Any], kind: str) -> dict[str, Any]:
    """The form's answers, as the arguments of `draft_table`."""
    chosen: dict[str, Any] = {"rules": _RULES[kind], "n_games": None}
    chosen |= {name: typed[name] for name in SETTINGS if typed.get(name) not in (None, "")}
    if kind != CLASSIC:
        chosen |= {"format": kind, "allows_rebuys": kind == CASH}
    if typed["free_bets"]:
        chosen["fixed_bet"] = None
    if typed["visibility"]:
        chosen["is_public"] = typed["visibility"] == "public"
    if typed["who"] == "friends":
        return chosen | {"bots": 0}
    seats = _SEATS[: chosen.get("n_player", SETTINGS["n_player"].default)]
    return chosen | {"open_cards": True, "strategies": [typed[each] or STANDARD for each in seats]}

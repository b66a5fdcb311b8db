"""A table's settings as a form. templates/games/settings/ draws it, topic by topic."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.text import capfirst

from games.engine import CENT, VARIANTS, Amount, PokerError, Rank, Rules
from games.formats.money import parse_amount
from games.formats.names import MAX_NAME_LENGTH, clean_name
from games.models import Table
from games.models.declaration import CASH, CLASSIC, KINDS, TOPICS, Setting, Topic
from games.models.settings import SETTINGS

# These lead their topics, where the order of the declarations would part what belongs together.
_FIRST = ("rules", "small_blind", "big_blind", "money", "n_player", "format", "games_per_level")


class AmountField(forms.CharField):
    """Dollars, typed in any way that `parse_amount` reads."""

    def __init__(self, *, limits: tuple[float, float], **details: Any) -> None:
        super().__init__(**details)
        self.limits = limits

    def clean(self, value: Any) -> Amount | None:
        if not (typed := super().clean(value)):
            return None
        try:
            amount = parse_amount(typed)
        except PokerError as error:
            raise forms.ValidationError(as_sentence(str(error))) from None
        least, most = self.limits
        if not least <= amount <= most:
            least_text, most_text = (CENT.text(CENT.chips(each)) for each in self.limits)
            raise forms.ValidationError(f"{self.label} must be from {least_text} to {most_text}.")
        return amount

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, int | float):
            return CENT.digits(CENT.chips(value)) if value else ""
        return value


class NumberField(forms.FloatField):
    def prepare_value(self, value: Any) -> Any:
        """A stored 1.0 is shown as it was typed."""
        return int(value) if isinstance(value, float) and value.is_integer() else value


class SharesField(forms.CharField):
    """Percentages, such as "50 30 20" or "50%, 30%, 20%"."""

    def clean(self, value: Any) -> list[float] | None:
        shares = re.findall(r"[^\s,;/%]+", super().clean(value))
        if not all(re.fullmatch(r"[0-9]+(\.[0-9]+)?", each) and float(each) for each in shares):
            raise forms.ValidationError("Type a percentage for each paid place, such as 50 30 20.")
        if any(float(each) > 100 for each in shares):
            raise forms.ValidationError("No place can get more than 100%.")
        return [float(each) for each in shares] or None

    def prepare_value(self, value: Any) -> Any:
        return " ".join(f"{each:g}" for each in value) if isinstance(value, list) else value


def as_sentence(message: str) -> str:
    return f"{capfirst(message)}."


def field_for(setting: Setting) -> forms.Field:
    """A field that is left empty takes the setting's default."""
    shared: dict[str, Any] = {"label": setting.label, "help_text": setting.hint, "required": False}
    shared["initial"] = setting.default if setting.placeholder is None else None
    if setting.type is bool:
        return forms.BooleanField(widget=forms.CheckboxInput({"role": "switch"}), **shared)
    if setting.choices is VARIANTS:
        return _games_field(setting, shared)
    if setting.choices:
        words = setting.words or {name: capfirst(name) for name in setting.choices}
        return forms.ChoiceField(choices=words, **shared)
    # Not a number input, which a browser sends as empty if it cannot read it, as with "5e".
    box = {"placeholder": setting.placeholder or False, "autocomplete": "off"}
    if setting.type == list[float]:
        return SharesField(widget=forms.TextInput(box), **shared)
    if setting.limits is None:
        return forms.CharField(max_length=MAX_NAME_LENGTH, widget=forms.TextInput(box), **shared)
    (least, most), is_whole = setting.limits, setting.type is int
    shared["widget"] = forms.TextInput(box | {"inputmode": "numeric" if is_whole else "decimal"})
    if setting.is_amount:
        return AmountField(limits=setting.limits, **shared)
    rule = f"{setting.label} must be a {'whole ' * is_whole}number from {least} to {most:,}."
    shared["error_messages"] = dict.fromkeys(["invalid", "min_value", "max_value"], rule)
    shared |= {"min_value": least, "max_value": most}
    return forms.IntegerField(**shared) if is_whole else NumberField(**shared)


def _games_field(setting: Setting, shared: dict[str, Any]) -> forms.Field:
    with_blinds = {name: each.full_label() for name, each in VARIANTS.items() if each.has_blinds}
    if setting.type is not str:
        boxes = forms.CheckboxSelectMultiple
        return forms.MultipleChoiceField(choices=with_blinds, widget=boxes, **shared)
    everything = with_blinds | {name: each.full_label() for name, each in VARIANTS.items()}
    return forms.ChoiceField(choices=everything, **shared)


@dataclass(frozen=True)
class Row:
    """A field, with what its template and static/js/shared/settings_form.js need to know."""

    field: forms.BoundField
    setting: Setting | None = None
    kinds: Collection[str] = tuple(KINDS)
    """The kinds of table that show it."""

    @property
    def type(self) -> str:
        setting = self.setting
        if setting is None:
            return ""
        if setting.is_amount:
            return "amount"
        types = {bool: "bool", str: "text", int: "number", float: "number", list[float]: "shares"}
        return types.get(setting.type, "list")


@dataclass(frozen=True)
class Section:
    topic: Topic
    rows: list[Row]

    @property
    def has_errors(self) -> bool:
        return any(row.field.errors for row in self.rows)


class SettingsForm(forms.Form):
    """Its fields have their columns' names. Without `names`, it has all that have a topic.

    The rotation's boxes add games to the chosen one, which is dealt first.
    """

    def __init__(self, data: Any = None, *, names: Collection[str] = (), **details: Any) -> None:
        super().__init__(data, **details)
        own = dict(self.fields)
        self.fields = {
            name: field_for(SETTINGS[name])
            for name in dict.fromkeys([*_FIRST, *SETTINGS])
            if SETTINGS[name].topic and (name in names or not names)
        } | own
        if "threshold" in self.fields:
            ranks = [(int(rank), f"{rank}: {rank.label}") for rank in reversed(Rank)]
            self.fields["threshold"].widget = forms.Select(choices=ranks)

    @property
    def games(self) -> list[Rules]:
        return [variant() for variant in VARIANTS.values()]

    @property
    def variant(self) -> type[Rules]:
        return VARIANTS.get(self._shown("rules")) or VARIANTS[self._usual("rules")]

    @property
    def kind(self) -> str:
        if not self.variant.has_blinds:
            return CLASSIC
        chosen: str = self._shown("format")
        return chosen if chosen in Table.Format.values else CASH

    def topics(self) -> list[Section]:
        sections = [Section(topic, self.rows_of(topic)) for topic in TOPICS]
        return [each for each in sections if each.rows]

    def rows_of(self, topic: Topic) -> list[Row]:
        settings = {name: SETTINGS[name] for name in self.fields if name in SETTINGS}
        return [
            Row(self[name], each, each.kinds)
            for name, each in settings.items()
            if each.topic == topic
        ]

    def clean(self) -> None:
        """Drops the fields that the page hides for this kind of table, and their errors."""
        for name, setting in SETTINGS.items():
            if self.kind not in setting.kinds:
                self.errors.pop(name, None)
                self.cleaned_data.pop(name, None)

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        try:
            return typed and clean_name(typed)
        except ValueError as error:
            raise forms.ValidationError(as_sentence(str(error))) from None

    def chosen(self) -> dict[str, Any]:
        """The settings that were filled in, as `draft_table` takes them."""
        typed = self.cleaned_data
        chosen = {name: typed[name] for name in SETTINGS if typed.get(name) not in (None, "")}
        if "rotation" in chosen:
            games = list(dict.fromkeys([self.variant.name, *chosen["rotation"]]))
            chosen["rotation"] = games if len(games) > 1 else []
        return chosen | {"rules": self.variant.name}

    def answers_to_remember(self) -> dict[str, Any]:
        """What differs from an untouched form, as the `initial` of the next."""
        return {
            name: value
            for name, value in self.cleaned_data.items()
            if value not in (None, "", []) and value != self.fields[name].initial
        }

    def _shown(self, name: str) -> Any:
        return self[name].value() if name in self.fields else self.initial.get(name)

    def _usual(self, name: str) -> Any:
        return self.fields.get(name, field_for(SETTINGS[name])).initial

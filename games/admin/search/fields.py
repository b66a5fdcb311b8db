"""The fields that filters are made of. Each error names the value that caused it."""

from collections.abc import Iterable
from reprlib import repr as shortened
from typing import Any

from django import forms


class _Explained(forms.Field):
    expected = ""

    def clean(self, value: Any) -> Any:
        try:
            return super().clean(value)
        except forms.ValidationError:
            message = f"{self.label}: {shortened(value)} is not {self.expected}."
            raise forms.ValidationError(message) from None


class Name(_Explained, forms.CharField):
    expected = "a name of up to 100 characters"

    def __init__(self, label: str) -> None:
        widget = forms.TextInput({"type": "search"})
        super().__init__(label=label, required=False, max_length=100, widget=widget)


class Choice(_Explained, forms.ChoiceField):
    def __init__(self, label: str, choices: Iterable[tuple[Any, Any]], blank: str = "Any") -> None:
        choices = [(value, str(name)[0].upper() + str(name)[1:]) for value, name in choices]
        super().__init__(label=label, required=False, choices=[("", blank), *choices])
        self.expected = "one of " + ", ".join(str(value) for value, _ in choices)


class Day(_Explained, forms.DateField):
    expected = "a date such as 2030-01-31"

    def __init__(self, label: str) -> None:
        widget = forms.DateInput({"type": "date"})
        super().__init__(label=label, required=False, input_formats=["%Y-%m-%d"], widget=widget)


class Number(_Explained, forms.IntegerField):
    def __init__(self, label: str, least: int, most: int, **options: Any) -> None:
        super().__init__(label=label, required=False, min_value=least, max_value=most, **options)
        self.expected = f"a whole number from {least:,} to {most:,}"


class Dollars(_Explained, forms.DecimalField):
    def __init__(self, label: str, most: int) -> None:
        super().__init__(label=label, required=False, min_value=0, max_value=most, decimal_places=2)
        self.expected = f"an amount from 0 to {most:,}, with at most two decimals"


class Row(_Explained, forms.ModelChoiceField):  # type: ignore[type-arg]
    """A table or a player. A link sets it, since there are too many for a menu."""

    def __init__(self, label: str, rows: Any) -> None:
        super().__init__(rows, label=label, required=False, widget=forms.HiddenInput)
        self.expected = f"the id of a {label.lower()}"

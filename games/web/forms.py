"""The lobby's form for a new table."""

from dataclasses import replace
from typing import Any

from django import forms
from django.utils.text import capfirst

from games.bots import BUILT_INS
from games.engine import MAX_PLAYERS, ClassicRules, HoldemRules, Rank
from games.formats.names import MAX_NAME_LENGTH, clean_name
from games.services.errors import InvalidError
from games.services.play.built_in_bots import STANDARD
from games.services.tables.settings import (
    CHOICES_OF_GAME,
    GAME_CHOICES,
    GAMES_PER_LEVEL,
    TableSettings,
)

_defaults = TableSettings()
_SEATS = [f"seat_{number}" for number in range(1, MAX_PLAYERS + 1)]


def _number_input(placeholder: str = "", keypad: str = "numeric") -> forms.TextInput:
    """A browser sends a number input that it cannot read, such as "5e", as empty."""
    return forms.TextInput({"inputmode": keypad, "placeholder": placeholder or False})


def _number_options(field: str, noun: str, kind: str = "a whole number") -> dict[str, Any]:
    least, most = TableSettings.LIMITS[field]
    rule = f"{noun} must be {kind} from {least} to {most:,}."
    return {
        "widget": _number_input(),
        "min_value": least,
        "max_value": most,
        "initial": getattr(_defaults, field),
        "required": False,  # an empty field takes its default
        "error_messages": dict.fromkeys(["invalid", "min_value", "max_value"], rule),
    }


def _derived_number(field: str, label: str, noun: str, placeholder: str) -> forms.IntegerField:
    """One that follows from the other choices if it is left empty."""
    empty = {"initial": None, "widget": _number_input(placeholder)}
    return forms.IntegerField(label=label, **_number_options(field, noun) | empty)


def _built_in_choice() -> forms.ChoiceField:
    return forms.ChoiceField(
        choices=[(name, name.capitalize()) for name in BUILT_INS],
        required=False,
        error_messages={"invalid_choice": "There is no built-in bot called %(value).40s."},
    )


class NewTableForm(forms.Form):
    game = forms.ChoiceField(
        label="Game",
        choices=[
            ("classic", "Classic"),
            ("cash", "Hold'em cash game"),
            ("sit_and_go", "Hold'em sit-and-go"),
        ],
        initial="classic",
        required=False,
    )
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
    n_games = _derived_number("n_games", "Games", "The number of games", "No limit")
    name = forms.CharField(
        label="Table name",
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
    money = forms.IntegerField(
        label="Money each ($)",
        help_text=f"Empty is ${ClassicRules.usual_stack}, or 100 big blinds in Hold'em.",
        **_number_options("money", "The money") | {"initial": None},
    )
    small_blind = _derived_number("small_blind", "Small blind ($)", "The small blind", "1")
    big_blind = _derived_number("big_blind", "Big blind ($)", "The big blind", "Twice the small")
    ante = _derived_number("ante", "Ante ($)", "The ante", "None")
    min_buy_in = _derived_number("min_buy_in", "Least buy-in ($)", "A buy-in", "20 big blinds")
    max_buy_in = _derived_number("max_buy_in", "Most buy-in ($)", "A buy-in", "Money each")
    games_per_level = _derived_number(
        "games_per_level", "Games per blind level", "A level's games", str(GAMES_PER_LEVEL)
    )
    fixed_bet = forms.IntegerField(
        label="Fixed bet ($)",
        help_text="Empty is $1 among friends, and any bet among bots.",
        **_number_options("fixed_bet", "The fixed bet"),
    )
    threshold = forms.IntegerField(
        label="Threshold",
        help_text="Standard bots fold anything worse.",
        **_number_options("threshold", "The threshold")
        | {"widget": forms.Select(choices=[(int(r), f"{r}: {r.label}") for r in reversed(Rank)])},
    )
    pace = forms.FloatField(
        label="Pace",
        help_text="Seconds before each step.",
        **_number_options("pace", "The pace", "a number of seconds")
        | {"widget": _number_input(keypad="decimal")},
    )
    turn_seconds = forms.IntegerField(
        label="Turn (seconds)", **_number_options("turn_seconds", "A turn's seconds")
    )
    time_bank = forms.IntegerField(
        label="Time bank (seconds)", **_number_options("time_bank", "The time bank")
    )
    free_bets = forms.BooleanField(label="Any bet", required=False)
    allows_rebuys = forms.BooleanField(label="Rebuys", required=False)
    open_cards = forms.BooleanField(label="Open cards", required=False)
    is_big_blind_ante = forms.BooleanField(label="Big-blind ante", required=False)

    OPTIONS = (
        *(
            "small_blind",
            "big_blind",
            "ante",
            "is_big_blind_ante",
            "min_buy_in",
            "max_buy_in",
            "money",
        ),
        *("games_per_level", "fixed_bet", "turn_seconds", "time_bank", "threshold", "pace"),
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields |= {name: _built_in_choice() for name in _SEATS}

    def clean(self) -> None:
        chosen = self.cleaned_data
        for name in self._hidden_options:  # nobody could see the error, and the value is not used
            self.errors.pop(name, None)
        if not self._format and chosen["free_bets"] and chosen.get("fixed_bet"):
            self.add_error("fixed_bet", "Choose a fixed bet or “Any bet”, not both.")
        if self._format and (chosen.get("n_player") or 0) > HoldemRules.seats:
            self.add_error("n_player", f"Hold'em seats at most {HoldemRules.seats} players.")
        if not self.errors:
            try:
                for sentence in self.settings().warnings:
                    self.add_error(None, sentence)
            except InvalidError as error:
                self.add_error(None, f"{capfirst(error.message)}.")

    def clean_name(self) -> str:
        typed: str = self.cleaned_data["name"]
        try:
            return typed and clean_name(typed)
        except ValueError as error:
            raise forms.ValidationError(f"{str(error).capitalize()}.") from None

    def options(self) -> list[tuple[forms.BoundField, str]]:
        """Each with the games that have it, unless all do. The page hides it for the others."""
        return [(self[name], _games_with(name)) for name in self.OPTIONS]

    def seats(self) -> list[forms.BoundField]:
        return [self[name] for name in _SEATS]

    def has_line_up(self) -> bool:
        return any(seat.value() not in (None, "", STANDARD) for seat in self.seats())

    def has_errors_in_options(self) -> bool:
        return bool(self.non_field_errors()) or any(self[name].errors for name in self.OPTIONS)

    def settings(self) -> TableSettings:
        hidden = self._hidden_options | {"game"}
        typed = {name: value for name, value in self.cleaned_data.items() if name not in hidden}
        chosen = {name: value for name, value in typed.items() if value is not None}
        if visibility := chosen.pop("visibility"):
            chosen["is_public"] = visibility == "public"
        has_people, free_bets = chosen.pop("who") == "friends", chosen.pop("free_bets")
        open_cards, line_up = chosen.pop("open_cards"), [chosen.pop(each) for each in _SEATS]
        if self._format:
            chosen |= {"rules": "holdem", "format": self._format}
            chosen["allows_rebuys"] = self._format == "cash"
        if has_people:
            chosen["seats_for_people"] = chosen.get("n_player", _defaults.n_player)
        settings = TableSettings.of(**{"n_games": None} | chosen)
        if not has_people:
            strategies = tuple(name or STANDARD for name in line_up[: settings.n_player])
            return replace(settings, strategies=strategies)
        return replace(
            settings.with_defaults_for_people(free_bets=free_bets), open_cards=open_cards
        )

    @property
    def _hidden_options(self) -> set[str]:
        return GAME_CHOICES.difference(CHOICES_OF_GAME[self._format])

    @property
    def _format(self) -> str:
        return str(self.cleaned_data.get("game") or "").removeprefix("classic")


def _games_with(option: str) -> str:
    return " ".join(game or "classic" for game, has in CHOICES_OF_GAME.items() if option in has)

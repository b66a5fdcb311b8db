"""The form for a new tournament. Its tables' settings are a table's own fields."""

from dataclasses import replace
from datetime import UTC
from typing import Any

from django import forms
from django.db.models import BooleanField, CharField, IntegerField, JSONField

from games.engine import VARIANTS, HoldemRules
from games.models.declaration import API, BASICS, Setting, Topic
from games.models.settings import MAX_MONEY, SETTINGS
from games.models.tournament import MAX_PLAYERS
from games.services.errors import InvalidError, SettingError
from games.services.tournaments.settings import (
    LATE_LEVELS,
    MAX_BUY_IN,
    MAX_LEVELS,
    MAX_RE_ENTRIES,
    SEATS,
    STACK,
    Draft,
    draft_tournament,
)
from games.web.tables.settings_form import Row, Section, SettingsForm, as_sentence, field_for
from games.web.tournaments.levels_field import LevelsField

LEVELS = Topic("levels", "Levels and breaks")
PRIZES = Topic("prizes", "Prizes")
ENTRY = Topic("entry", "Late entry and re-entry", "Entry closes at the start")
START = Topic("start", "Start", "When you press Start")
TABLES = Topic("tables", "Tables and bots")

_LENGTHS = {"30": "30 minutes", "60": "1 hour", "90": "1½ hours"} | {
    str(60 * hours): f"{hours} hours" for hours in (2, 3, 4, 5, 6, 8)
}
_MINUTES_IN_A_DAY = 24 * 60


def _ask(kind: Any, label: str, topic: Topic, default: Any = None, **details: Any) -> Setting:
    return Setting(kind(), label, API, default, topic=topic, **details)


# By the names that `draft_tournament` takes, in the form's order.
# fmt: off
_ASKED = {
    "name": replace(SETTINGS["name"], label="Name"),
    "rules": replace(SETTINGS["rules"], default=HoldemRules.name),
    "players": _ask(IntegerField, "Players expected", BASICS, SEATS, limits=(2, MAX_PLAYERS)),
    "minutes": _ask(CharField, "Should last", BASICS, "120", choices=_LENGTHS, words=_LENGTHS),
    "buy_in": _ask(
        IntegerField, "Buy-in", BASICS, 0, limits=(0, MAX_BUY_IN), unit="$", placeholder="Free",
    ),
    "money": _ask(IntegerField, "Starting stack", BASICS, STACK, limits=(2, MAX_MONEY)),
    "big_blind_ante": _ask(
        BooleanField, "Big-blind ante", LEVELS, hint="The big blind pays the ante for the table.",
    ),
    "own_levels": _ask(
        BooleanField, "My own levels", LEVELS,
        hint="Change any number below. Turn this off to go back to the suggestion.",
    ),
    "payouts": _ask(
        JSONField, "Shares in %", PRIZES, placeholder="As usual",
        hint="From first place down, such as 50 30 20. Left empty, they follow the entries.",
    ),
    "late_levels": _ask(
        IntegerField, "Late entry", ENTRY, LATE_LEVELS, limits=(0, MAX_LEVELS), unit="levels",
        hint="Latecomers get a full stack until these levels are over.",
    ),
    "re_entries": _ask(
        IntegerField, "Re-entries", ENTRY, 0, limits=(0, MAX_RE_ENTRIES), placeholder="None",
        hint="How often a player may buy in again, while late entry is open.",
    ),
    "approve_buy_ins": _ask(
        BooleanField, "Approve entries", ENTRY, hint="You approve each entry and re-entry.",
    ),
    "starts_at": _ask(
        CharField, "Start time", START, hint="In your own time zone. You can still start earlier.",
    ),
    "seats": _ask(
        IntegerField, "Seats at a table", TABLES, limits=SETTINGS["n_player"].limits,
        placeholder=f"Up to {SEATS}",
    ),
    **{
        name: replace(SETTINGS[name], topic=TABLES)
        for name in ("betting", "rotation", "turn_seconds", "time_bank")
    },
    "bots": _ask(
        IntegerField, "Bots", TABLES, 0, limits=(0, MAX_PLAYERS), placeholder="None",
        hint="They enter too. Nobody pays a bot, or is paid by one.",
    ),
}
# fmt: on


class NewTournamentForm(SettingsForm):
    draft: Draft
    """The tournament that a valid form asks for."""

    def __init__(self, data: Any = None, **details: Any) -> None:
        super().__init__(data, **details)
        self.fields = {name: field_for(setting) for name, setting in _ASKED.items()}
        self.fields["starts_at"] = forms.DateTimeField(
            label=_ASKED["starts_at"].label,
            help_text=_ASKED["starts_at"].hint,
            required=False,
            widget=forms.DateTimeInput({"type": "datetime-local"}),
        )
        # How far the host's clock is behind UTC on that date. The page's script fills it in.
        self.fields["minutes_behind_utc"] = forms.IntegerField(
            min_value=-_MINUTES_IN_A_DAY,
            max_value=_MINUTES_IN_A_DAY,
            required=False,
            widget=forms.HiddenInput,
        )
        allowed = [name for name, each in VARIANTS.items() if each.has_blinds and not each.is_house]
        for name in ("rules", "rotation"):
            games: Any = self.fields[name]
            games.choices = [each for each in games.choices if each[0] in allowed]
        if self["own_levels"].value():
            self.fields["levels"] = LevelsField()

    @property
    def typed_levels(self) -> dict[str, Any]:
        """The host's own levels, and any cell that is wrong, for a form that comes back."""
        rows = self["levels"].value() if "levels" in self.fields else []
        errors = self.errors.as_data().get("levels")
        return {"rows": rows, "wrong": errors and errors[0].params}

    def topics(self) -> list[Section]:
        topics = dict.fromkeys(each.topic for each in _ASKED.values() if each.topic)
        return [Section(topic, self.rows_of(topic)) for topic in topics]

    def rows_of(self, topic: Topic) -> list[Row]:
        return [
            Row(self[name], replace(each, alias=name))
            for name, each in _ASKED.items()
            if each.topic == topic
        ]

    def clean(self) -> None:
        smallest = min(self._games(), key=lambda each: each.max_players())
        if (self.cleaned_data.get("seats") or 0) > (most := smallest.max_players()):
            self.add_error("seats", f"{smallest.label} seats at most {most} players.")
        if self.errors:
            return
        try:
            self.draft = draft_tournament(**self.chosen())
        except InvalidError as error:
            name = error.setting if isinstance(error, SettingError) else None
            self.add_error(name if name in self.fields else None, as_sentence(error.message))

    def chosen(self) -> dict[str, Any]:
        """What was filled in, as `draft_tournament` takes it."""
        typed = {name: each for name, each in self.cleaned_data.items() if each not in (None, "")}
        del typed["own_levels"]
        seconds_behind_utc = 60 * typed.pop("minutes_behind_utc", 0)
        if start := typed.get("starts_at"):
            typed["starts_at"] = start.replace(tzinfo=UTC).timestamp() + seconds_behind_utc
        games = [each.name for each in self._games()]
        return typed | {
            "rules": games[0],
            "rotation": games if len(games) > 1 else [],
            "minutes": int(typed.get("minutes", _ASKED["minutes"].default)),
        }

    def answers_to_remember(self) -> dict[str, Any]:
        """A start time is for one night. The host's own levels are kept as they were typed."""
        answers = super().answers_to_remember()
        for name in ("starts_at", "minutes_behind_utc"):
            answers.pop(name, None)
        return answers | ({"levels": self["levels"].value()} if "levels" in answers else {})

    def _games(self) -> list[Any]:
        others = (VARIANTS[name] for name in self.cleaned_data.get("rotation", ()))
        return list(dict.fromkeys([self.variant, *others]))

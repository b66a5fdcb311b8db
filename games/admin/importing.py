"""The admin's page for uploading PHH files."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.formats.phh.reader import Replay, replay_file
from games.models import Player, Table
from games.services.history.importing import Importer
from games.web import quotas
from games.web.api.errors import TooManyError

# The page waits for the import, which takes about a minute at this size.
MAX_UPLOAD_MEGABYTES = 15
MOST_LISTED = 200


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    hands = forms.Field(
        label="PHH files",
        widget=ManyFilesInput,
        error_messages={"required": "Choose a .phh or .phhs file."},
    )

    def clean_hands(self) -> list["UploadedFile[bytes]"]:
        files: list[UploadedFile[bytes]] = self.cleaned_data["hands"]
        if sum(file.size or 0 for file in files) > MAX_UPLOAD_MEGABYTES * 2**20:
            raise forms.ValidationError(
                f"An upload has at most {MAX_UPLOAD_MEGABYTES} MB. "
                "The import_hands command takes larger files."
            )
        return files


@dataclass
class Report:
    table: Table | None = None
    counts: Counter[str] = field(default_factory=Counter)
    refused: list[Replay] = field(default_factory=list)
    warned: list[Replay] = field(default_factory=list)


def import_page(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("games.add_game"):
        raise PermissionDenied
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    report = None
    if form.is_valid():
        try:
            report = _import(form.cleaned_data["hands"], host=quotas.session_guest(request))
        except TooManyError as refusal:
            form.add_error("hands", refusal.message)
    context: dict[str, Any] = admin.site.each_context(request) | {
        "title": "Import hands",
        "form": form,
        "report": report,
        "megabytes": MAX_UPLOAD_MEGABYTES,
        "most_listed": MOST_LISTED,
    }
    return render(request, "admin/games/import.html", context, status=400 if form.errors else 200)


def _import(files: list["UploadedFile[bytes]"], *, host: Player) -> Report:
    others = f" and {len(files) - 1} more" if len(files) > 1 else ""
    importer, report = Importer(f"{files[0].name}{others}", host=host), Report()
    for hand in importer.store(_replays(files)):
        report.counts[hand.outcome] += 1
        report.counts["warned"] += bool(hand.replay.warnings)
        listed = report.refused if hand.replay.error else report.warned
        if (hand.replay.error or hand.replay.warnings) and len(listed) < MOST_LISTED:
            listed.append(hand.replay)
    report.table = importer.table
    return report


def _replays(files: list["UploadedFile[bytes]"]) -> Iterable[Replay]:
    return (replay for file in files for replay in replay_file(file, str(file.name)))

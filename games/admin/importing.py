"""The admin's page for uploading hand histories."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.services.errors import InvalidError
from games.services.history.uploads import MAX_UPLOAD_MEGABYTES, MOST_LISTED, import_files
from games.web import quotas
from games.web.api.errors import TooManyError


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    hands = forms.Field(
        label="Files",
        widget=ManyFilesInput,
        error_messages={"required": "Choose a file to import."},
    )


def import_page(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("games.add_game"):
        raise PermissionDenied
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    report = None
    if form.is_valid():
        try:
            files = [(file.name, file) for file in form.cleaned_data["hands"]]
            *_, report = import_files(files, owner=quotas.session_guest(request), is_private=False)
        except (InvalidError, TooManyError) as refusal:
            form.add_error("hands", refusal.message)
    context: dict[str, Any] = admin.site.each_context(request) | {
        "title": "Import hands",
        "form": form,
        "report": report,
        "megabytes": MAX_UPLOAD_MEGABYTES,
        "most_listed": MOST_LISTED,
    }
    return render(request, "admin/games/import.html", context, status=400 if form.errors else 200)

"""The host's dialog of settings. The live page fetches it, and sends the changes on its socket."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine import VARIANTS
from games.models import Table
from games.models.declaration import API
from games.models.settings import settings_in
from games.services.tables.changes import changeable_settings, upcoming_settings
from games.web.history.pages import viewer_id
from games.web.tables.settings_form import SettingsForm

# What a field stands for when it is left empty. The other fields cannot be.
_BLANKS = {
    each.key: None if each.column.null else 0
    for each in settings_in(API).values()
    if each.column.null or (each.limits and each.limits[0] == 0)
}


@never_cache
@require_safe
def settings(request: HttpRequest, table_id: str) -> HttpResponse:
    table, viewer = get_object_or_404(Table, pk=table_id), viewer_id(request)
    if viewer is None or viewer != table.host_id:
        raise PermissionDenied
    form = SettingsForm(
        names=changeable_settings(table),
        initial=upcoming_settings(table),
        auto_id="setting-%s",
    )
    if games := form.fields.get("rules"):
        games.choices = [each for each in games.choices if VARIANTS[each[0]].has_blinds]  # type: ignore[attr-defined]
    return render(request, "games/table/settings.html", {"form": form, "blanks": _BLANKS})

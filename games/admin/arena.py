from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.admin.base import HistoryAdmin
from games.admin.search.filters import RunFilters
from games.models import ArenaRun
from games.services.tables.creation import delete_table


@admin.register(ArenaRun)
class ArenaRunAdmin(HistoryAdmin):
    filters = RunFilters

    def get_queryset(self, request: HttpRequest) -> QuerySet[ArenaRun]:
        from games.selectors.history.arena import saved_runs

        return saved_runs()

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: object = None
    ) -> HttpResponse:
        if not request.user.has_perm("games.delete_arenarun"):
            raise PermissionDenied
        run = self.get_object(request, object_id)
        if run is None:
            messages.info(request, "That run has been deleted.")
            return redirect("admin:games_arenarun_changelist")
        if request.method != "POST":
            return self.render(request, "delete", {"title": f"Delete {run}?", "row": run})
        delete_table(table=run.table)
        messages.success(request, f"You have deleted {run}.")
        return redirect("admin:games_arenarun_changelist")

"""Tournaments, with their tables and hands, and pausing, resuming, closing and deleting one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern

from games.admin.base import HistoryAdmin
from games.admin.games import games_to_list, summaries
from games.admin.search.filters import TournamentFilters
from games.admin.tables import GAMES_SHOWN
from games.models import Tournament
from games.services.errors import RefusedError

PLAYERS_SHOWN = 100
_DONE = {"pause": "paused", "resume": "resumed", "close": "closed", "delete": "deleted"}


@admin.register(Tournament)
class TournamentAdmin(HistoryAdmin):
    filters = TournamentFilters

    def get_urls(self) -> list[URLPattern]:
        actions = [
            self.route(f"<slug:object_id>/{verb}/", partial(self.act, verb=verb), verb)
            for verb in ("pause", "resume", "close")
        ]
        return actions + super().get_urls()

    def page_context(self, row: Tournament) -> dict[str, Any]:
        from games.selectors.tournaments.view import read_tournament

        games = games_to_list().filter(table__tournament=row).order_by("-finished_at", "-id")
        return {
            "view": read_tournament(row.pk).public(PLAYERS_SHOWN),
            "tables": row.tables.order_by("number"),
            "games": summaries(games[:GAMES_SHOWN]),
        }

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: object = None
    ) -> HttpResponse:
        return self.act(request, object_id, "delete")

    def act(self, request: HttpRequest, object_id: str, verb: str) -> HttpResponse:
        """A GET asks before what cannot be undone, and otherwise does nothing."""
        right = "delete" if verb == "delete" else "change"
        if not request.user.has_perm(f"games.{right}_tournament"):
            raise PermissionDenied
        row = self.get_object(request, object_id)
        if row is None:
            messages.info(request, "That tournament has been deleted.")
            return redirect("admin:games_tournament_changelist")
        if request.method == "POST":
            try:
                _action(verb, row)()
            except RefusedError as refusal:
                messages.error(request, refusal.message)
            else:
                messages.success(request, f"You have {_DONE[verb]} {row}.")
                if verb == "delete":
                    return redirect("admin:games_tournament_changelist")
        elif verb == ("delete" if row.is_finished else "close"):
            n_games = row.tables.aggregate(total=Sum("game_number", default=0))["total"]
            context = {"title": f"{verb.capitalize()} {row}?", "row": row, "n_games": n_games}
            return self.render(request, verb, context)
        return redirect("admin:games_tournament_change", row.pk)


def _action(verb: str, row: Tournament) -> Callable[[], None]:
    from games.live.dealer.orders import give
    from games.services.tournaments import creation, hosting

    actions: dict[str, Callable[[], None]] = {
        "pause": partial(give, row.pk, hosting.admin_pause),
        "resume": partial(give, row.pk, hosting.admin_resume),
        "close": partial(give, row.pk, hosting.admin_close),
        "delete": partial(creation.delete_tournament, tournament=row),
    }
    return actions[verb]

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.admin.base import HistoryAdmin
from games.admin.games import pot_text, winners_text, winning_hand_text
from games.admin.search import clean_term, seats_named
from games.models import Table
from games.selectors.history import finished_games, record_for_admin
from games.selectors.standings import places

GAMES_SHOWN = 20


@admin.register(Table)
class TableAdmin(HistoryAdmin):
    list_display = [
        "name",
        "rules",
        "status",
        "n_player",
        "progress",
        "origin",
        "is_public",
        "created_at",
    ]
    list_filter = ["status", "rules", "origin", "created_at"]
    allowed_lookups = (
        "status__exact",
        "rules__exact",
        "origin__exact",
        "created_at__gte",
        "created_at__lt",
    )
    ordering = ["-created_at"]
    search_fields = ["name"]
    search_help_text = "A player's name, or a table's name or id"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Table], search_term: str
    ) -> tuple[QuerySet[Table], bool]:
        if term := clean_term(search_term):
            seated = seats_named(term).values("table")
            queryset = queryset.filter(Q(pk__in=seated) | Q(name__icontains=term) | Q(pk=term))
        return queryset, False

    def page_context(self, obj: Table) -> dict[str, Any]:
        games = finished_games().filter(table=obj).select_related("table").order_by("-number")
        records = [(game, record_for_admin(game)) for game in games[:GAMES_SHOWN]]
        return {
            "standings": [
                {"place": place, "seat": seat}
                for seat, place in places(obj, obj.seats.all()).items()
            ],
            "games": [
                {
                    "row": game,
                    "board": record.board,
                    "pot": pot_text(record),
                    "winners": winners_text(record),
                    "winning_hand": winning_hand_text(record),
                }
                for game, record in records
            ],
            "games_played": games.count(),
        }

    @admin.display(description="game", ordering="game_number")
    def progress(self, table: Table) -> str:
        planned = f" of {table.n_games:,}" if table.n_games else ""
        return f"{table.game_number:,}{planned}"

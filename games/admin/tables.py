from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.urls import URLPattern

from games.admin.base import HistoryAdmin
from games.admin.games import games_to_list, summaries
from games.admin.search.filters import TableFilters
from games.house_rules import is_loaded
from games.models import Table
from games.models.declaration import ADMIN
from games.models.settings import settings_in
from games.selectors.tables.standings import places

GAMES_SHOWN = 20


@admin.register(Table)
class TableAdmin(HistoryAdmin):
    filters = TableFilters

    def get_urls(self) -> list[URLPattern]:
        from games.admin import exporting, table_actions

        return [
            self.route("export/", exporting.export_tables, "export"),
            self.route("<slug:table_id>/pause/", table_actions.pause, "pause"),
            self.route("<slug:table_id>/resume/", table_actions.resume, "resume"),
            self.route("<slug:table_id>/close/", table_actions.close, "close"),
            self.route("<slug:table_id>/delete/", table_actions.delete, "delete"),
            *super().get_urls(),
        ]

    def page_context(self, row: Table) -> dict[str, Any]:
        games = games_to_list().filter(table=row).order_by("-number")
        return {
            # An import has a seat for every name in its files, and no standings.
            "standings": [] if row.is_imported else list(places(row, row.seats.all()).items()),
            "awaits": [each for each in row.variants if not (row.is_finished or is_loaded(each))],
            "settings": list(_settings_of(row)),
            "games": summaries(games[:GAMES_SHOWN]),
        }


def _settings_of(table: Table) -> Iterator[tuple[str, str]]:
    """The options that apply to this table. The page shows the stack before them."""
    for name, each in settings_in(ADMIN).items():
        if table.kind in each.kinds and name != "money":
            yield each.label, each.text(table.chosen(name))

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import URLPattern

from games.admin.base import HistoryAdmin
from games.admin.filters import GameFilters
from games.admin.rounds import round_details
from games.admin.summaries import games_to_list, summaries
from games.engine import GameRecord, PlayerRecord
from games.formats.money import blinds_in, money_after, money_before, net_of
from games.formats.record import blinds_json
from games.models import Game


@admin.register(Game)
class GameAdmin(HistoryAdmin):
    filters = GameFilters

    def get_urls(self) -> list[URLPattern]:
        from games.admin import exporting, importing, replay

        return [
            self.route("import/", importing.import_page, "import"),
            self.route("export/", exporting.export_games, "export"),
            self.route("replay/<slug:table_id>/<int:number>/", replay.replay, "replay"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return games_to_list()

    def list_context(self, rows: list[Game]) -> dict[str, Any]:
        return {"games": summaries(rows)}

    def page_context(self, row: Game) -> dict[str, Any]:
        (game,) = summaries([row])
        same_table = row.table.games.exclude(finished_at=None).only("number", "table")
        return {
            "title": f"Game {row.number} at {row.table}",
            "game": game,
            "is_imported": row.table.is_imported,
            "players": [_player_details(game.record, player) for player in game.record.players],
            "holdem": blinds_json(game.record),
            "blinds": blinds_in(game.record),
            "rounds": [round_details(each, game.record) for each in row.rounds.all()],
            "earlier": same_table.filter(number=row.number - 1).first(),
            "later": same_table.filter(number=row.number + 1).first(),
        }


def _player_details(game: GameRecord, player: PlayerRecord) -> dict[str, Any]:
    return {
        "record": player,
        "staked": game.chip.dollars(player.staked),
        "net": net_of(game, player),
        "before": money_before(game, player),
        "after": money_after(game, player),
    }

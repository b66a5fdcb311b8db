from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path

from games.admin.base import HistoryAdmin, link_to
from games.admin.filters import DateFilter, TableFilter, WinningHandFilter
from games.admin.rounds import round_details
from games.admin.search import clean_term, seats_named
from games.engine import GameRecord, PlayerRecord
from games.formats.money import in_dollars, money_after, money_before, net_of
from games.formats.record import holdem_json
from games.models import Game, Hand
from games.selectors.history import finished_games, record_for_admin
from games.templatetags.poker import cards, dollars, gain


def winners_text(game: GameRecord) -> str:
    nets = {each.name: net_of(game, each) for each in game.winners}
    named = [f"{name} ({gain(net)})" for name, net in nets.items() if net is not None]
    return ", ".join(named) or ("Not known" if game.pots else "No winner")


def winning_hand_text(game: GameRecord) -> str | None:
    if not game.main_winners:
        return None
    hand = game.main_winners[0].hand
    return hand.description.capitalize() if hand else "Not shown"


def pot_text(game: GameRecord) -> str:
    return dollars(in_dollars(game.staked, game.is_in_cents))


def _player_details(game: GameRecord, player: PlayerRecord) -> dict[str, Any]:
    return {
        "record": player,
        "staked": in_dollars(player.staked, game.is_in_cents),
        "net": net_of(game, player),
        "before": money_before(game, player),
        "after": money_after(game, player),
    }


@admin.register(Game)
class GameAdmin(HistoryAdmin):
    list_display = ["game", "at_table", "board", "winners", "winning_hand", "staked", "finished_at"]
    list_filter = [TableFilter, ("finished_at", DateFilter), WinningHandFilter]
    allowed_lookups = (
        "table",
        "winning_hand",
        *(f"finished_at__{part}" for part in ("gte", "lt", "year", "month", "day")),
    )
    date_hierarchy = "finished_at"
    ordering = ["-finished_at", "-id"]
    search_fields = ["hands__seat__name"]
    search_help_text = "A player's or a table's name"

    def get_urls(self) -> list[URLPattern]:
        # Every command loads the admin, and only the server should wait for the PHH reader.
        from games.admin.importing import import_page

        upload = path("import/", self.admin_site.admin_view(import_page), name="games_game_import")
        return [upload, *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return finished_games().select_related("table")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if term := clean_term(search_term):
            played = Hand.objects.filter(seat__in=seats_named(term)).values("game")
            queryset = queryset.filter(Q(pk__in=played) | Q(table__name__icontains=term))
        return queryset, False

    def page_context(self, obj: Game) -> dict[str, Any]:
        record = record_for_admin(obj)
        same_table = finished_games().filter(table=obj.table).prefetch_related(None)
        return {
            "title": f"Game {obj.number} at {obj.table}",
            "game": record,
            "is_imported": obj.table.is_imported,
            "players": [_player_details(record, player) for player in record.players],
            "holdem": holdem_json(record),
            "pot": pot_text(record),
            "winners": winners_text(record),
            "winning_hand": winning_hand_text(record),
            "winning_cards": {
                card for each in record.main_winners if each.hand for card in each.hand.best_five
            },
            "rounds": [round_details(row, record) for row in obj.rounds.all()],
            "earlier": same_table.filter(number=obj.number - 1).first(),
            "later": same_table.filter(number=obj.number + 1).first(),
        }

    @admin.display(ordering="number")
    def game(self, game: Game) -> str:
        return str(game)

    @admin.display(description="table")
    def at_table(self, game: Game) -> str:
        return link_to(game.table)

    def board(self, game: Game) -> str:
        return cards(record_for_admin(game).board)

    def winners(self, game: Game) -> str:
        return winners_text(record_for_admin(game))

    def winning_hand(self, game: Game) -> str | None:
        return winning_hand_text(record_for_admin(game))

    @admin.display(description="pot", ordering="pot")
    def staked(self, game: Game) -> str:
        return pot_text(game.record())

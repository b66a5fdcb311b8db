from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.admin.base import HistoryAdmin, link_to
from games.admin.search import clean_term, seats_named
from games.engine import ActionKind, GameRecord, Move, Rank
from games.formats.money import dollars, in_dollars, money_left
from games.formats.record import round_name
from games.models import Action, Round
from games.selectors.history import record_for_admin
from games.templatetags.poker import cards


def round_details(row: Round, game: GameRecord) -> dict[str, Any]:
    """A round for admin/games/round_actions.html."""
    moves = next(moves for round_, moves in game.moves() if round_.number == row.number)
    turns = [
        {
            "player": move.player,
            "action": _action_text(game, move),
            "rank": None if move.action.rank is None else Rank(move.action.rank),
            "money": money_left(game, move.player, move.money_left),
        }
        for move in moves
    ]
    return {"row": row, "name": round_name(game, row.number).capitalize(), "turns": turns}


def _action_text(game: GameRecord, move: Move) -> str:
    kind, amount = move.action.kind, in_dollars(move.action.amount, game.is_in_cents)
    verb = "Raise to" if kind == ActionKind.RAISE else kind.replace("_", " ").capitalize()
    return f"{verb} {dollars(amount)}{', all-in' * move.is_all_in}" if amount else verb


@admin.register(Round)
class RoundAdmin(HistoryAdmin):
    list_display = ["__str__", "in_game", "at_table", "community_cards"]
    ordering = ["-game_id", "number"]
    search_fields = ["actions__seat__name"]
    search_help_text = "A player's name"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        rounds = Round.objects.filter(game__finished_at__isnull=False)
        return rounds.select_related("game__table")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Round], search_term: str
    ) -> tuple[QuerySet[Round], bool]:
        if term := clean_term(search_term):
            acted_in = Action.objects.filter(seat__in=seats_named(term)).values("round")
            queryset = queryset.filter(pk__in=acted_in)
        return queryset, False

    def page_context(self, obj: Round) -> dict[str, Any]:
        return {
            "title": f"{obj} of game {obj.game.number} at {obj.game.table}",
            "round": round_details(obj, record_for_admin(obj.game)),
            "is_imported": obj.game.table.is_imported,
        }

    @admin.display(description="game")
    def in_game(self, round_: Round) -> str:
        return link_to(round_.game)

    @admin.display(description="table")
    def at_table(self, round_: Round) -> str:
        return link_to(round_.game.table)

    def community_cards(self, round_: Round) -> str:
        return cards(round_.board)

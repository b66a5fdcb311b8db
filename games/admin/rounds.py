from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, QuerySet, prefetch_related_objects
from django.http import HttpRequest

from games.admin.base import HistoryAdmin
from games.admin.filters import RoundFilters
from games.engine import ActionKind, GameRecord, Move, Rank, account_of
from games.formats.money import money_left
from games.formats.wording import round_name
from games.models import Game, Round
from games.selectors.history.games import finished_games, record_for_admin


def round_details(row: Round, game: GameRecord) -> dict[str, Any]:
    """A round for admin/games/round/turns.html."""
    moves = next(moves for round_, moves in account_of(game).rounds if round_.number == row.number)
    turns = [
        {
            "player": move.player,
            "action": _action_text(game, move),
            "rank": None if move.action.rank is None else Rank(move.action.rank),
            "money": money_left(game, move.player, move.money_left),
        }
        for move in moves
    ]
    name = round_name(game, row.number).capitalize()
    return {"row": row, "name": name, "turns": turns, "currency": game.chip.currency}


def _action_text(game: GameRecord, move: Move) -> str:
    kind, amount = move.action.kind, move.action.amount
    verb = "Raise to" if kind == ActionKind.RAISE else kind.replace("_", " ").capitalize()
    return f"{verb} {game.chip.text(amount)}{', all-in' * move.is_all_in}" if amount else verb


@admin.register(Round)
class RoundAdmin(HistoryAdmin):
    filters = RoundFilters

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        is_over = Exists(finished_games().filter(pk=OuterRef("game")))
        return Round.objects.filter(is_over).select_related("game__table")

    def page_context(self, row: Round) -> dict[str, Any]:
        prefetch_related_objects([row.game], *Game.RECORD_RELATIONS)
        return {
            "title": f"{row} of game {row.game.number} at {row.game.table}",
            "round": round_details(row, record_for_admin(row.game)),
            "is_imported": row.game.table.is_imported,
        }

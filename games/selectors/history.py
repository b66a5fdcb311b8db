"""Finished games."""

from django.db.models import QuerySet

from games.engine import GameRecord, seen_by
from games.models import Game, Table
from games.selectors.viewers import admin_of, viewer_of

PAGE_SIZE = 50


def finished_games() -> QuerySet[Game]:
    games = Game.objects.filter(finished_at__isnull=False)
    return games.prefetch_related(*Game.RECORD_RELATIONS)


def games_after(
    *, table: Table, after: int, limit: int = PAGE_SIZE, player_id: int | None = None
) -> list[GameRecord]:
    games = finished_games().filter(table=table, number__gt=after).order_by("number")[:limit]
    return [record_for(player_id, table, game) for game in games]


def record_for_admin(game: Game) -> GameRecord:
    return seen_by(admin_of(game.table), game.record())


def record_for(player_id: int | None, table: Table, game: Game) -> GameRecord:
    dealt_in = [hand.seat for hand in game.hands.all()]
    return seen_by(viewer_of(table, player_id, game.number, dealt_in), game.record())

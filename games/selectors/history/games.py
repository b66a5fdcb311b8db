"""Finished games."""

from django.db.models import QuerySet

from games.engine import GameRecord, Viewer, seen_by
from games.models import Game, Seat, Table
from games.selectors.players.visibility import admin_of, viewer_of
from games.services.errors import RefusedError

PAGE_SIZE = 50


def finished_games() -> QuerySet[Game]:
    games = Game.objects.filter(finished_at__isnull=False)
    return games.prefetch_related(*Game.RECORD_RELATIONS)


def games_after(
    *, table: Table, after: int, limit: int = PAGE_SIZE, player_id: int | None = None
) -> list[GameRecord]:
    games = finished_games().filter(table=table, number__gt=after).order_by("number")[:limit]
    return [record_for(player_id, table, game) for game in games]


def finished_numbers(table: Table) -> range:
    """They have no gaps, but a script's can begin after 1."""
    numbers = table.games.filter(finished_at__isnull=False).values_list("number", flat=True)
    first, last = numbers.order_by("number").first(), numbers.order_by("number").last()
    return range(first or 1, (last or 0) + 1)


def finished_game(table: Table, number: int) -> Game:
    if game := finished_games().filter(table=table, number=number).first():
        game.table = table
        return game
    if 0 < number == table.game_number:
        raise RefusedError("game_running", f"Game {number:,} is still being played.")
    so_far = f"Its latest is game {table.game_number:,}." if table.game_number else "It has none."
    raise RefusedError("unknown_game", f"This table has no game with that number. {so_far}")


def record_for_admin(game: Game) -> GameRecord:
    return seen_by(admin_of(game.table, _dealt_in(game)), game.record())


def record_for(player_id: int | None, table: Table, game: Game) -> GameRecord:
    return seen_by(viewer_in(player_id, table, game), game.record())


def viewer_in(player_id: int | None, table: Table, game: Game) -> Viewer:
    return viewer_of(table, player_id, game.record(), _dealt_in(game))


def _dealt_in(game: Game) -> list[Seat]:
    return [hand.seat for hand in game.hands.all()]

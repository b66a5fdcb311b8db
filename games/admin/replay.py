"""The replay that a game's page holds in a frame."""

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.selectors.history.games import finished_games, record_for_admin
from games.web.history.replay import render_replay


@permission_required("games.view_game", raise_exception=True)
def replay(request: HttpRequest, table_id: str, number: int) -> HttpResponse:
    games = finished_games().select_related("table")
    game = get_object_or_404(games, table=table_id, number=number)

    def url_of(number: int) -> str:
        return reverse("admin:games_game_replay", args=[table_id, number])

    return render_replay(request, game, record_for_admin(game), url_of=url_of, is_embedded=True)

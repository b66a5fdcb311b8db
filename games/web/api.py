"""The HTTP API. docs/api.md describes it."""

from django.db import transaction
from django.http import HttpRequest
from ninja import Body, NinjaAPI, Query, Status

from games.formats.record import Json, game_json
from games.selectors.history import PAGE_SIZE, games_after
from games.selectors.table_view import read_view
from games.services.checks import require_between
from games.services.guests import create_guest_with_token
from games.services.state import find_table
from games.services.table_settings import MAX_TERMINAL_GAMES
from games.services.tables import create_table
from games.web.api_auth import refuse_bad_token, require_guest
from games.web.api_errors import add_error_handlers
from games.web.api_schemas import NewPlayer, NewTable

# Ninja's own docs page loads scripts from another site.
api = NinjaAPI(title="Pokersite", urls_namespace="api", docs_url=None)
add_error_handlers(api)

_DEFAULT_TABLE = NewTable()


@api.post("/players/", response={201: Json})
def new_player(request: HttpRequest, player: Body[NewPlayer]) -> Status[Json]:
    return Status(201, {"token": create_guest_with_token(name=player.name)})


@api.post("/tables/", response={201: Json})
def new_table(request: HttpRequest, choices: Body[NewTable] = _DEFAULT_TABLE) -> Status[Json]:
    with transaction.atomic():
        table = create_table(settings=choices.settings(), host=require_guest(request))
    url = request.build_absolute_uri(table.get_absolute_url())
    return Status(201, {"id": table.id, "url": url})


@api.get("/tables/{table_id}/")
def table_view(request: HttpRequest, table_id: str) -> Json:
    refuse_bad_token(request)
    return read_view(table_id)


@api.get("/tables/{table_id}/games/")
def table_games(
    request: HttpRequest, table_id: str, after: Query[int] = 0, limit: Query[int] = PAGE_SIZE
) -> Json:
    refuse_bad_token(request)
    require_between("after", after, 0, MAX_TERMINAL_GAMES)
    require_between("limit", limit, 1, PAGE_SIZE)
    table = find_table(table_id)
    return {"games": list(map(game_json, games_after(table=table, after=after, limit=limit)))}

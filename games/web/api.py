"""The HTTP API. docs/api.md describes it."""

from functools import partial

from django.db import transaction
from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from ninja import Body, NinjaAPI, Query, Status

from games.formats.record import Json, game_json
from games.models import Table
from games.selectors.chat import chat_after
from games.selectors.exports import games_to_export
from games.selectors.history import PAGE_SIZE, games_after, record_for
from games.selectors.ledger import ledger_after
from games.selectors.links import site_address
from games.selectors.reading import read_table
from games.selectors.table_view import view_of
from games.selectors.viewers import table_to_review
from games.services.checks import require_between
from games.services.guests import create_guest_with_token
from games.services.table_settings import MAX_TERMINAL_GAMES
from games.services.tables import create_table
from games.web.api_auth import caller_id, require_guest
from games.web.api_errors import add_error_handlers
from games.web.api_schemas import NewPlayer, NewTable
from games.web.downloads import download

# Ninja's own docs page loads scripts from another site.
api = NinjaAPI(title="Pokersite", urls_namespace="api", docs_url=None)
add_error_handlers(api)
api.add_decorator(never_cache, mode="view")  # an answer can hold its caller's cards

_DEFAULT_TABLE = NewTable()


@api.post("/players/", response={201: Json})
def new_player(request: HttpRequest, player: Body[NewPlayer]) -> Status[Json]:
    return Status(201, {"token": create_guest_with_token(name=player.name)})


@api.post("/tables/", response={201: Json})
def new_table(request: HttpRequest, choices: Body[NewTable] = _DEFAULT_TABLE) -> Status[Json]:
    with transaction.atomic():
        table = create_table(settings=choices.settings(), host=require_guest(request))
    url = site_address(request.get_host()).origin + table.get_absolute_url()
    return Status(201, {"id": table.id, "url": url})


@api.get("/tables/{table_id}/")
def table_view(request: HttpRequest, table_id: str) -> Json:
    caller = caller_id(request)
    return view_of(read_table(table_id), caller)


@api.get("/tables/{table_id}/games/")
def table_games(
    request: HttpRequest, table_id: str, after: Query[int] = 0, limit: Query[int] = PAGE_SIZE
) -> Json:
    caller = caller_id(request)
    require_between("limit", limit, 1, PAGE_SIZE)
    table = _table_to_page_through(table_id, caller, after)
    games = games_after(table=table, after=after, limit=limit, player_id=caller)
    return {"games": list(map(game_json, games))}


@api.get("/tables/{table_id}/export/", url_name="export")
def table_export(
    request: HttpRequest, table_id: str, format: Query[str], game: Query[int | None] = None
) -> StreamingHttpResponse:
    caller = caller_id(request)
    table = table_to_review(table_id, caller)
    return download(
        games_to_export(table, format, game),
        format,
        seen=partial(record_for, caller, table),
        filename=table.name if game is None else f"{table.name} game {game}",
        player_id=caller,
    )


@api.get("/tables/{table_id}/chat/")
def table_chat(request: HttpRequest, table_id: str, after: Query[int] = 0) -> Json:
    table = _table_to_page_through(table_id, caller_id(request), after)
    return {"lines": chat_after(table=table, after=after)}


@api.get("/tables/{table_id}/ledger/")
def table_ledger(request: HttpRequest, table_id: str, after: Query[int] = 0) -> Json:
    table = _table_to_page_through(table_id, caller_id(request), after)
    return {"entries": ledger_after(table=table, after=after)}


def _table_to_page_through(table_id: str, caller: int | None, after: int) -> Table:
    require_between("after", after, 0, MAX_TERMINAL_GAMES)
    return table_to_review(table_id, caller)

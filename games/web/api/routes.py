"""The HTTP API. docs/reference/api.md describes it, and so do the docstrings here, at /api/docs."""

import json
from functools import partial
from typing import Annotated, Any

from django.http import HttpRequest, StreamingHttpResponse
from django.views.decorators.cache import never_cache
from ninja import Body, Status
from ninja.params.functions import Query
from ninja.parser import Parser
from pydantic import WithJsonSchema
from pydantic_core import from_json

from games.formats.exports import FORMATS
from games.formats.record import Json, game_json
from games.live.site_time import site_time
from games.live.sockets.arrivals import read_or_report
from games.models import Table
from games.models.settings import MAX_TERMINAL_GAMES
from games.selectors.history.exports import games_to_export
from games.selectors.history.games import PAGE_SIZE, games_after, record_for
from games.selectors.play.table_view import view_of
from games.selectors.players.visibility import table_to_review
from games.selectors.tables.chat import chat_after
from games.selectors.tables.invite_links import site_address
from games.selectors.tables.standings import ledger_after
from games.services.errors import InvalidError
from games.services.players import devices
from games.services.players.guests import create_guest_with_token
from games.services.tables.creation import create_table
from games.services.validation import require_between, require_player_name
from games.web import quotas
from games.web.api import clubs, tournaments
from games.web.api import openapi as spec
from games.web.api.callers import caller_id, callers_club, require_device, require_guest
from games.web.api.errors import add_error_handlers
from games.web.api.schemas import NewPlayer, NewTable
from games.web.history.downloads import download
from games.web.players.link_device import code_path


class JsonParser(Parser):
    """Uses pydantic's parser, as the socket does, because it limits how deep JSON may nest."""

    def parse_body(self, request: HttpRequest) -> Any:
        return from_json(request.body.decode(json.detect_encoding(request.body)))


api = spec.Api(
    title="Pokersite API",
    description=spec.INTRODUCTION,
    urls_namespace="api",
    docs=spec.OfflineDocs(),
    parser=JsonParser(),
)
add_error_handlers(api)
api.add_decorator(never_cache, mode="view")  # an answer can hold its caller's cards
api.get("/docs/{name}", url_name="swagger-file", include_in_schema=False)(spec.swagger_file)
api.add_router("/tournaments/", tournaments.router)
api.add_router("/clubs/", clubs.router)

_DEFAULT_TABLE = NewTable()

After = Annotated[int, Query(description="The last `number` that you have")]
Limit = Annotated[int, Query(description=f"From 1 to {PAGE_SIZE}")]
FormatName = Annotated[str, WithJsonSchema({"type": "string", "enum": list(FORMATS)}), Query()]
OneGame = Annotated[int | None, Query(description="The number of one game, in place of all")]


@api.post(
    "/players/",
    response={201: Json},
    summary="Get a token",
    tags=["Playing"],
    openapi_extra=spec.answers(spec.TOKEN, *spec.BODY_ERRORS, "bad_code", status=201, security=[]),
)
def new_player(request: HttpRequest, player: Body[NewPlayer]) -> Status[Json]:
    """For a new player or, with a code, for that code's. Only its hash is stored, so keep it."""
    if player.code is not None:
        if player.name is not None:
            raise InvalidError("Send a name or a code, not both: a code's player has a name.")
        with quotas.trying_a_code(request):
            quotas.guests.require_room(request)
            token = devices.token_for_code(devices.hash_of_code(player.code), site_time.now())
        quotas.guests.count(request)
        return Status(201, {"token": token})
    if player.name is None:
        raise InvalidError("name is missing")
    name = require_player_name(player.name)
    quotas.guests.take(request)
    return Status(201, {"token": create_guest_with_token(name=name)})


@api.post(
    "/players/devices/",
    response={201: Json},
    summary="Get a code for another device",
    tags=["Playing"],
    openapi_extra=spec.answers(
        spec.DEVICE_CODE,
        *("unauthorized", "bad_token", "csrf"),
        status=201,
        security=spec.TOKEN_NEEDED,
    ),
)
def new_device_code(request: HttpRequest) -> Status[Json]:
    """The code works once: in `POST /api/players/`, or in a browser. Whoever uses it is you."""
    code = devices.issue_code(require_device(request), site_time.now())
    url = site_address(request.get_host()).origin + code_path(code)
    return Status(201, {"code": code, "url": url, "minutes": devices.CODE_MINUTES})


@api.post(
    "/tables/",
    response={201: Json},
    summary="Open a table",
    tags=["Playing"],
    openapi_extra=spec.answers(
        spec.NEW_TABLE,
        *spec.BODY_ERRORS,
        *("unauthorized", "bad_token", "csrf", "not_member", "unknown_club"),
        status=201,
        security=spec.TOKEN_NEEDED,
    ),
)
def new_table(request: HttpRequest, choices: Body[NewTable] = _DEFAULT_TABLE) -> Status[Json]:
    """The caller is its host, and takes no seat. It waits for `start` on its socket."""
    draft = choices.draft()
    draft.table.club = callers_club(request, choices.club)
    table = quotas.counted_table(
        request, lambda: create_table(draft=draft, host=require_guest(request))
    )
    url = site_address(request.get_host()).origin + table.get_absolute_url()
    return Status(201, {"id": table.id, "url": url, "warnings": draft.warnings})


@api.get(
    "/tables/{table_id}/",
    summary="Look at a table",
    tags=["Playing"],
    openapi_extra=spec.answers(
        spec.VIEW, "bad_token", "not_member", "unknown_table", "table_failed"
    ),
)
def table_view(request: HttpRequest, table_id: str) -> Json:
    """The table as it is now, as in an update on its socket."""
    caller = caller_id(request)
    return view_of(read_or_report(table_id), caller)


@api.get(
    "/tables/{table_id}/games/",
    summary="Page through finished games",
    tags=["History"],
    openapi_extra=spec.answers(spec.GAMES, *spec.REVIEW_ERRORS),
)
def table_games(
    request: HttpRequest, table_id: str, after: After = 0, limit: Limit = PAGE_SIZE
) -> Json:
    """Game records, empty at the end. Hold'em adds `button`, `stakes` and `pots` to each."""
    caller = caller_id(request)
    require_between("limit", limit, 1, PAGE_SIZE)
    table = _table_to_page_through(table_id, caller, after)
    games = games_after(table=table, after=after, limit=limit, player_id=caller)
    return {"games": list(map(game_json, games))}


@api.get(
    "/tables/{table_id}/export/",
    url_name="export",
    summary="Download finished games",
    tags=["History"],
    openapi_extra=spec.answers(
        spec.FILE, *spec.REVIEW_ERRORS, "wrong_format", "unknown_game", "game_running"
    ),
)
def table_export(
    request: HttpRequest, table_id: str, format: FormatName, game: OneGame = None
) -> StreamingHttpResponse:
    """A file with the cards that the caller saw. `phh` and `pokerstars` need blinds."""
    caller = caller_id(request)
    table = table_to_review(table_id, caller)
    return download(
        games_to_export(table, format, game),
        format,
        seen=partial(record_for, caller, table),
        filename=table.name if game is None else f"{table.name} game {game}",
        player_id=caller,
    )


@api.get(
    "/tables/{table_id}/chat/",
    summary="Page through the chat",
    tags=["History"],
    openapi_extra=spec.answers(spec.CHAT, *spec.REVIEW_ERRORS),
)
def table_chat(request: HttpRequest, table_id: str, after: After = 0) -> Json:
    """Up to 100 lines. A notice is the table's own: its `text` goes on from the `name`."""
    table = _table_to_page_through(table_id, caller_id(request), after)
    return {"lines": chat_after(table=table, after=after)}


@api.get(
    "/tables/{table_id}/ledger/",
    summary="Page through the ledger",
    tags=["History"],
    openapi_extra=spec.answers(spec.LEDGER, *spec.REVIEW_ERRORS),
)
def table_ledger(request: HttpRequest, table_id: str, after: After = 0) -> Json:
    """Up to 500 entries. `kind` is `buy_in`, `rebuy`, `top_up`, `correction` or `cash_out`."""
    table = _table_to_page_through(table_id, caller_id(request), after)
    return {"entries": ledger_after(table=table, after=after)}


def _table_to_page_through(table_id: str, caller: int | None, after: int) -> Table:
    require_between("after", after, 0, MAX_TERMINAL_GAMES)
    return table_to_review(table_id, caller)

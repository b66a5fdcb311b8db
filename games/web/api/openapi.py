"""What the OpenAPI document says beyond the routes' signatures: tokens, answers and errors."""

from collections import defaultdict
from importlib.resources import files
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.gzip import gzip_page
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase
from ninja.openapi.schema import OpenAPISchema

from games.formats.exports import FORMATS
from games.formats.record import Json
from games.web.api.errors import status_of

INTRODUCTION = """\
Watching needs no identity. To host or play, get a token from `POST /api/players/` and send it as
`Authorization: Bearer TOKEN`. Each answer is for its caller, and so has their own cards.

Sitting down and playing happen on the socket `/ws/tables/ID/`. See `docs/reference/api.md`.
Amounts are dollars, with at most two decimals.
Fields may be added in later releases: ignore those that you don't know.
"""

SECURITY_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer", "description": "From `POST /api/players/`."}
}
TOKEN_NEEDED: list[Json] = [{"token": []}]
TOKEN_OPTIONAL: list[Json] = [{"token": []}, {}]

_CAUSES = {
    "malformed": "the body is not JSON, or nests too deep",
    "invalid": "a value is missing, unknown or out of range",
    "wrong_format": "the format can hold none of the games",
    "unauthorized": "there is neither a token nor a cookie",
    "bad_token": "the token is not known",
    "bad_code": "the code is wrong, used or expired",
    "csrf": "a cookie came without its CSRF token",
    "no_watchers": "the table is for its players only",
    "unknown_table": "there is no such table",
    "unknown_tournament": "there is no such tournament",
    "unknown_club": "there is no such club",
    "not_member": "it is a club's or a private import, and the caller is an outsider",
    "bad_invitation": "the invitation is wrong, or has been renewed",
    "club_full": "a limit on clubs or their members is reached",
    "not_host": "the caller is not its host",
    "removed": "the host has removed the caller",
    "already_entered": "the caller is in it, or has asked to be",
    "entry_closed": "it is too late",
    "no_re_entry": "the caller is out, and has no re-entry left",
    "tournament_full": "it has 1,000 players",
    "name_taken": "another player has that name",
    "too_few_players": "it needs two players",
    "wrong_status": "it has started already",
    "unknown_game": "the table has no such game",
    "table_failed": "a fault keeps the table from being shown",
    "game_running": "the game is not over yet",
    "too_large": "the body is over 64 KB",
    "too_many": "your address has reached a limit. `Retry-After` has the seconds to wait",
}
BODY_ERRORS = ("malformed", "invalid", "too_large")
REVIEW_ERRORS = ("invalid", "bad_token", "not_member", "no_watchers", "unknown_table")


def _value(kind: str, description: str = "", *, or_null: bool = False) -> Json:
    described = {"description": description} if description else {}
    return {"type": [kind, "null"] if or_null else kind, **described}


def _object(**properties: Json) -> Json:
    return {"type": "object", "properties": properties, "required": list(properties)}


def _list(items: Json) -> Json:
    return {"type": "array", "items": items}


def _json(schema: Json) -> Json:
    return {"application/json": {"schema": schema}}


_TEXT, _WHOLE = _value("string"), _value("integer")
_CARDS = _list(_TEXT) | {"examples": [["4c", "Th"]]}
_MONEY = _value("number", "Null only where an imported game does not say", or_null=True)
_RANK = _value("integer", "0 for a royal flush to 9 for a high card. Null if hidden", or_null=True)
_PLAYER = _object(
    seat=_WHOLE,
    name=_TEXT,
    cards=_CARDS | _value("array", "Null if hidden", or_null=True),
    rank=_RANK,
    money_before=_MONEY,
    money_after=_MONEY,
    result=_MONEY,
)
_ACTION = _object(player=_TEXT, action=_TEXT, amount=_value("number"), rank=_RANK)
_RECORD = _object(
    number=_WHOLE,
    rules=_TEXT,
    betting=_value("string", "Null in the classic game", or_null=True),
    chip=_value("number", "The smallest amount in this hand: 1 or 0.01"),
    board=_CARDS,
    boards=_list(_CARDS) | {"description": "`board`, and a second board or run if there was one"},
    players=_list(_PLAYER),
    rounds=_list(_object(number=_WHOLE, name=_TEXT, board=_CARDS, actions=_list(_ACTION))),
    winners=_list(_TEXT),
    showdown=_value("boolean"),
    rake=_value("number", "0, except in an imported game"),
    currency=_value("string", "An imported game's, such as `EUR` or `chips`", or_null=True),
)
_ENTRY = _object(
    number=_WHOLE,
    game=_WHOLE,
    name=_TEXT,
    kind=_TEXT,
    amount=_value("number"),
    by=_value("string", "The host who made or approved it", or_null=True),
)
_LINE = _object(number=_WHOLE, name=_TEXT, text=_TEXT, notice=_value("boolean"))

TOKEN = _json(_object(token=_TEXT))
DEVICE_CODE = _json(
    _object(
        code=_TEXT,
        url=_value("string", "The same, as a link for a browser"),
        minutes=_value("integer", "How long it lasts"),
    )
)
NEW_TABLE = _json(
    _object(
        id=_TEXT,
        url=_value("string", "The link to send to friends"),
        warnings=_list(_value("string", "Such as blinds that are larger than the stacks")),
    )
)
VIEW = _json(
    _object(
        version=_value("integer", "Grows with every step"),
        table=_value("object", "Its settings, status, seats, board and pot"),
        you=_value("object", "The caller's seat, cards and legal actions", or_null=True),
        is_host=_value("boolean"),
        is_removed=_value("boolean", "Whether the host has removed the caller"),
        may_watch=_value("boolean"),
        request=_value("object", "The caller's request for a seat or for money", or_null=True),
        entry=_value("object", "In a tournament, the caller's table and place", or_null=True),
        left_with=_value("number", "The stack that the caller would sit down with", or_null=True),
    )
)
NEW_TOURNAMENT = _json(_object(id=_TEXT, url=_value("string", "The link to send to friends")))
_ENTRANT = _object(
    name=_TEXT,
    money=_value("integer", "The stack after the player's last finished hand"),
    table=_value("string", or_null=True),
    place=_value("integer", or_null=True),
    prize=_value("number", or_null=True),
)
TOURNAMENT = _json(
    _object(
        status=_TEXT,
        level=_value("integer", "From 1"),
        tables=_list(_value("string", "The id of a table in play")),
        players=_list(_ENTRANT),
        you=_value("object", "The caller's entry", or_null=True),
    )
)
NEW_CLUB = _json(
    _object(
        id=_TEXT,
        url=_value("string", "Its page, for members"),
        invitation=_value("string", "What a newcomer sends to join"),
        invitation_url=_value("string", "The link to send to friends"),
    )
)
MEMBER = _json(_object(name=_TEXT, status=_value("string", "`active` or `asked`")))
_STANDING = _object(
    name=_TEXT,
    nights=_WHOLE,
    net=_value("number", "`cash` plus `tournament_net`"),
    cash=_value("number"),
    tournament_net=_value("number", "Prizes less buy-ins"),
    points=_value("integer", "From tournaments"),
    other_currencies=_value("object", "Imported nets that are not in dollars"),
)
LEADERBOARD = _json(
    _object(players=_list(_STANDING), seasons=_list(_object(id=_WHOLE, name=_TEXT)))
)
STRUCTURE = _json(_object(levels=_list(_value("object")), payouts=_list(_value("number"))))
GAMES = _json(_object(games=_list(_RECORD)))
CHAT = _json(_object(lines=_list(_LINE)))
LEDGER = _json(_object(entries=_list(_ENTRY)))
FILE = {each.media_type: {"schema": _TEXT} for each in FORMATS.values()}


def answers(
    content: Json, *codes: str, status: int = 200, security: list[Json] = TOKEN_OPTIONAL
) -> dict[str, Any]:
    """An operation's `openapi_extra`: its answer, and the codes of its errors."""
    by_status = defaultdict(list)
    for code in (*codes, "too_many"):
        by_status[status_of(code)].append(code)
    errors = {status: _error(codes) for status, codes in sorted(by_status.items())}
    return {"security": security, "responses": {status: {"content": content}, **errors}}


def _error(codes: list[str]) -> Json:
    message = _value("string", "Names the cause, for people")
    return {
        "description": "\n\n".join(f"`{code}`: {_CAUSES[code]}." for code in codes),
        "content": _json(_object(code=_TEXT | {"enum": codes}, message=message)),
    }


SWAGGER_FILES = {"swagger-ui-bundle.js": "text/javascript", "swagger-ui.css": "text/css"}


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Ninja lists only the schemes that it checks itself, and the routes check our tokens."""
        schema = super().get_openapi_schema(**options)
        schema["components"]["securitySchemes"] = SECURITY_SCHEMES
        return schema


class OfflineDocs(DocsBase):
    """The page that shows the document. It loads nothing from another site."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        return render(request, "games/api_docs.html")


@gzip_page
def swagger_file(request: HttpRequest, name: str) -> HttpResponse:
    """Ninja ships Swagger UI. As an installed app, it would slow the start of every command."""
    if name not in SWAGGER_FILES:
        raise Http404
    content = (files("ninja") / "static" / "ninja" / name).read_bytes()
    return HttpResponse(content, content_type=f"{SWAGGER_FILES[name]}; charset=utf-8")

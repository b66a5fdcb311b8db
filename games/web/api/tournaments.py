"""The HTTP API of tournaments. docs/reference/tournaments.md describes it."""

from functools import partial

from django.http import HttpRequest
from ninja import Body, Router, Status

from games.formats.record import Json
from games.live.dealer.loop import dealer
from games.live.dealer.orders import give
from games.selectors.tables.invite_links import site_address
from games.selectors.tournaments.view import level_json, read_tournament
from games.services.tournaments import entries, hosting
from games.services.tournaments.creation import create_tournament
from games.services.tournaments.settings import SEATS, STACK, draft_tournament
from games.tournaments.prizes import usual_payouts
from games.web import quotas
from games.web.api import openapi as spec
from games.web.api.callers import caller_id, callers_club, require_guest
from games.web.api.schemas import NewEntry, NewTournament

router = Router(tags=["Tournaments"])

_DEFAULT_TOURNAMENT, _DEFAULT_ENTRY = NewTournament(), NewEntry()
_CALLER_ERRORS = ("unauthorized", "bad_token", "csrf", "not_member")


@router.post(
    "/",
    response={201: Json},
    summary="Make a tournament",
    openapi_extra=spec.answers(
        spec.NEW_TOURNAMENT,
        *spec.BODY_ERRORS,
        *_CALLER_ERRORS,
        "unknown_club",
        status=201,
        security=spec.TOKEN_NEEDED,
    ),
)
def new_tournament(
    request: HttpRequest, choices: Body[NewTournament] = _DEFAULT_TOURNAMENT
) -> Status[Json]:
    """The caller is its host, and is not entered."""
    draft = choices.draft()
    draft.tournament.club = callers_club(request, choices.club)
    tournament = quotas.counted_tournament(
        request, draft, lambda: create_tournament(draft=draft, host=require_guest(request))
    )
    dealer.wake()  # it may have a start time
    url = site_address(request.get_host()).origin + tournament.get_absolute_url()
    return Status(201, {"id": tournament.id, "url": url})


@router.get(
    "/structure/",
    summary="Suggest levels and prizes",
    openapi_extra=spec.answers(spec.STRUCTURE, "invalid"),
)
def suggested_structure(
    request: HttpRequest,
    players: int = SEATS,
    minutes: int = 120,
    money: int = STACK,
    big_blind_ante: bool = False,
) -> Json:
    """For so many players and minutes. Edit them, and send them as `levels` and `payouts`."""
    draft = draft_tournament(
        players=players, minutes=minutes, money=money, big_blind_ante=big_blind_ante
    )
    levels = [level_json(each) for each in draft.tournament.levels]
    return {"levels": levels, "payouts": usual_payouts(players)}


@router.get(
    "/{tournament_id}/",
    summary="Look at a tournament",
    openapi_extra=spec.answers(spec.TOURNAMENT, "bad_token", "not_member", "unknown_tournament"),
)
def tournament_view(request: HttpRequest, tournament_id: str) -> Json:
    """As in an update on its socket, but with every player."""
    caller = caller_id(request)
    return read_tournament(tournament_id).view_for(caller)


@router.post(
    "/{tournament_id}/entries/",
    response={201: Json},
    summary="Enter a tournament",
    openapi_extra=spec.answers(
        spec.TOURNAMENT,
        *spec.BODY_ERRORS,
        *_CALLER_ERRORS,
        *("unknown_tournament", "removed", "name_taken", "already_entered"),
        *("entry_closed", "no_re_entry", "tournament_full"),
        status=201,
        security=spec.TOKEN_NEEDED,
    ),
)
def new_entry(
    request: HttpRequest, tournament_id: str, entry: Body[NewEntry] = _DEFAULT_ENTRY
) -> Status[Json]:
    """Also for a re-entry. Where the host approves entries, `you.request` is then `asked`."""
    caller = require_guest(request).pk
    give(tournament_id, partial(entries.enter, by=caller, name=entry.name, bot=entry.bot))
    return Status(201, read_tournament(tournament_id).view_for(caller))


@router.post(
    "/{tournament_id}/start/",
    summary="Start a tournament",
    openapi_extra=spec.answers(
        spec.TOURNAMENT,
        *_CALLER_ERRORS,
        *("unknown_tournament", "not_host", "too_few_players", "wrong_status"),
        security=spec.TOKEN_NEEDED,
    ),
)
def start_tournament(request: HttpRequest, tournament_id: str) -> Json:
    """For its host. Each player then plays on the socket of their `table`."""
    caller = require_guest(request).pk
    give(tournament_id, partial(hosting.start, by=caller))
    return read_tournament(tournament_id).view_for(caller)

"""The HTTP API of clubs. docs/reference/clubs.md describes it."""

from django.db import transaction
from django.http import HttpRequest
from ninja import Body, Router, Status

from games.engine import CENT
from games.formats.record import Json
from games.selectors.clubs.leaderboard import Standing, books_of, leaderboard
from games.selectors.clubs.seasons import season_named
from games.selectors.tables.invite_links import site_address
from games.services.clubs import membership
from games.services.clubs.nights import record_nights
from games.services.clubs.permissions import require_member
from games.web import quotas
from games.web.api import openapi as spec
from games.web.api.callers import caller_id, require_guest
from games.web.api.schemas import NewClub, NewMember

router = Router(tags=["Clubs"])

_ERRORS = (*spec.BODY_ERRORS, "unauthorized", "bad_token", "csrf", "club_full")


@router.post(
    "/",
    response={201: Json},
    summary="Start a club",
    openapi_extra=spec.answers(spec.NEW_CLUB, *_ERRORS, status=201, security=spec.TOKEN_NEEDED),
)
def new_club(request: HttpRequest, choices: Body[NewClub]) -> Status[Json]:
    """The caller is its owner. Whoever has the invitation can join."""
    with transaction.atomic():
        club = membership.found_club(name=choices.name, owner=require_guest(request))
        quotas.clubs.take(request)
    origin = site_address(request.get_host()).origin
    links = {
        "url": origin + club.get_absolute_url(),
        "invitation_url": origin + club.invitation_path,
    }
    return Status(201, {"id": club.id, "invitation": club.invitation, **links})


@router.post(
    "/{club_id}/members/",
    response={201: Json},
    summary="Join a club",
    openapi_extra=spec.answers(
        spec.MEMBER,
        *_ERRORS,
        *("unknown_club", "bad_invitation", "removed", "name_taken"),
        status=201,
        security=spec.TOKEN_NEEDED,
    ),
)
def new_member(request: HttpRequest, club_id: str, choices: Body[NewMember]) -> Status[Json]:
    """Where a co-host approves newcomers, `status` is `asked` until then."""
    with transaction.atomic():
        player = require_guest(request)
        member = membership.join(club_id=club_id, player=player, **choices.model_dump())
    return Status(201, {"name": member.name, "status": member.status})


@router.get(
    "/{club_id}/leaderboard/",
    summary="Read a club's leaderboard",
    openapi_extra=spec.answers(
        spec.LEADERBOARD,
        *("invalid", "bad_token", "not_member", "unknown_club"),
        security=spec.TOKEN_NEEDED,
    ),
)
def club_leaderboard(request: HttpRequest, club_id: str, season: str = "all") -> Json:
    """Everybody who has played, best first. `season` is `all` or an id from `seasons`."""
    club = require_member(club_id, caller_id(request)).club
    record_nights(club)
    seasons = list(club.seasons.all())
    board = leaderboard(books_of(club_id), season_named(seasons, season))
    return {
        "players": [_standing_json(each) for each in board.standings],
        "seasons": [{"id": each.pk, "name": each.name} for each in seasons],
    }


def _standing_json(standing: Standing) -> Json:
    return {
        "name": standing.person.name,
        "nights": len(standing.nights),
        "net": CENT.dollars(standing.net_cents),
        "cash": CENT.dollars(standing.cash_cents),
        "tournament_net": CENT.dollars(standing.tournament_cents),
        "points": standing.points,
        "other_currencies": standing.other_currencies,
    }

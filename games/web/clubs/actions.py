"""The buttons and small forms on a club's pages. Each posts its service's arguments by name."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from pydantic import ConfigDict, ValidationError, validate_call

from games.live.former_members import see_out
from games.models import Member
from games.selectors.players.visibility import may_enter
from games.selectors.tables.invite_links import invitation
from games.services.clubs import bringing, debts, hosting, membership, names, vouching
from games.services.clubs.permissions import changing, require_member
from games.services.errors import InvalidError, RefusedError
from games.web.api.errors import status_of
from games.web.clubs.base import member_page, sentence_of
from games.web.nulls import without_nulls

# Each has its service, and the page to which it leads back.
ACTIONS: dict[str, tuple[Callable[..., None], str]] = {
    "admit": (membership.admit, "members/"),
    "decline": (membership.decline, "members/"),
    "remove": (membership.remove, "members/"),
    "appoint": (membership.appoint, "members/"),
    "hand-over": (membership.hand_over, "members/"),
    "rename": (membership.rename_self, "members/"),
    "leave": (membership.leave, ""),
    "configure": (hosting.configure, ""),
    "renew": (hosting.renew_invitation, "settings/"),
    "start-season": (hosting.start_season, "settings/"),
    "delete-season": (hosting.delete_season, "settings/"),
    "delete-setup": (hosting.delete_setup, "settings/"),
    "paid": (debts.mark_paid, "#debts"),
    "unpaid": (debts.mark_unpaid, "#debts"),
    "add-import": (bringing.add_to_club, "names/"),
}

_parsing_arguments = validate_call(config=ConfigDict(arbitrary_types_allowed=True))


@require_POST
@member_page
def act(request: HttpRequest, you: Member, action: str) -> HttpResponse:
    if action not in ACTIONS:
        raise Http404
    service, page = ACTIONS[action]
    try:
        _call(service, you, _fields_of(request))
    except RefusedError as refusal:
        if status_of(refusal.code) == 403:
            raise
        messages.error(request, sentence_of(refusal))
        page = page.partition("#")[0]  # the message is at the top
    see_out(you.club_id)
    has_left = not may_enter(you.club_id, you.player_id)
    return redirect("lobby" if has_left else you.club.get_absolute_url() + page)


@require_POST
@member_page
def match_names(request: HttpRequest, you: Member) -> HttpResponse:
    fields = _fields_of(request)
    answers = {alias: None if each == "nobody" else each for alias, each in fields.items()}
    _call(names.answer, you, {"members": answers})
    has_more = names.unanswered(you.club).exists()
    return redirect("club-names" if has_more else "club", you.club_id)


@require_POST
@member_page
def vouch(request: HttpRequest, you: Member) -> HttpResponse:
    token = _call(vouching.vouch, you, _fields_of(request))
    path = reverse("club-vouched", args=[you.club_id, token])
    context = {
        "club": you.club,
        "you": you,
        "member": vouching.vouched_for(you.club_id, token),
        "link": invitation(request.get_host(), path),
        "hours": vouching.LINK_HOURS,
    }
    return render(request, "games/club/vouch.html", context)


@contextmanager
def acting_as(you: Member) -> Iterator[Member]:
    """Reads the member again with the club locked, since their rights may just have changed."""
    with changing(you.club_id):
        yield require_member(you.club_id, you.player_id)


def _call(service: Callable[..., Any], you: Member, fields: dict[str, Any]) -> Any:
    try:
        with acting_as(you) as by:
            return _parsing_arguments(service)(by, **fields)
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])[:40]
        raise InvalidError(f"the form's {field} is missing or wrong") from None


def _fields_of(request: HttpRequest) -> dict[str, str]:
    """A field that was left empty takes the service's default."""
    sent = {name: without_nulls(str(each)) for name, each in request.POST.items() if each}
    return {name: each for name, each in sent.items() if name != "csrfmiddlewaretoken"}

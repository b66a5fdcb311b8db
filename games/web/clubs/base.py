"""What the pages of a club share: who the viewer is, and how a refusal is shown."""

from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst
from django.views.decorators.cache import never_cache

from games.services.clubs.permissions import require_member
from games.services.errors import NotMemberError, RefusedError, UnknownClubError
from games.web.api.errors import status_of
from games.web.clubs.members_only import members_only_page
from games.web.history.pages import View, viewer_id


def sentence_of(refusal: RefusedError) -> str:
    return f"{capfirst(refusal.message.removesuffix('.'))}."


def refusals_as_pages(view: View) -> View:
    @wraps(view)
    def page(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, **arguments)
        except UnknownClubError:
            raise Http404 from None
        except NotMemberError as refusal:
            return members_only_page(request, refusal)
        except RefusedError as refusal:
            context = {"explanation": sentence_of(refusal), "club_id": arguments.get("club_id")}
            status = status_of(refusal.code)
            return render(request, "games/club/refused.html", context, status=status)

    return never_cache(page)


def member_page(view: View) -> View:
    """Passes a view the viewer's row in the club, and refuses everybody else."""

    @wraps(view)
    def page(request: HttpRequest, club_id: str, **more: Any) -> HttpResponse:
        return view(request, require_member(club_id, viewer_id(request)), **more)

    return refusals_as_pages(page)

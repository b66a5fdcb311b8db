"""Pages for somebody who is no member yet: a new club, an invitation, and a vouching link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from games.live.site_time import site_time
from games.live.sockets.club_sockets import club_sockets
from games.models import Club, Member
from games.services.clubs import membership, vouching
from games.services.errors import RefusedError
from games.services.players.guests import chosen_name, guest_by_session, new_token
from games.services.tables.quick_start import submission
from games.web import quotas
from games.web.api.errors import status_of
from games.web.clubs.base import refusals_as_pages, sentence_of
from games.web.history.pages import viewer_id

_form_page = require_http_methods(["GET", "HEAD", "POST"])


@_form_page
@refusals_as_pages
def new_club(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request, "new")
    try:
        quotas.clubs.require_room(request)
        # Each copy of a page has its own CSRF token, so only a double tap sends the very same form.
        is_from_page = "csrfmiddlewaretoken" in request.POST
        form = f"{request.path}?{request.POST.urlencode()}" if is_from_page else new_token()
        with submission(form, request.session, site_time.now()) as sent:
            if sent.guest:  # a double tap
                return redirect(sent.guest.memberships.latest("pk").club)
            club = membership.found_club(
                name=request.POST.get("name", ""),
                owner=quotas.session_guest(request),
                owner_name=request.POST.get("your_name", ""),
            )
    except RefusedError as refusal:
        return _form(request, "new", refusal)
    quotas.clubs.count(request)
    return redirect(club)


@_form_page
@refusals_as_pages
def join(request: HttpRequest, club_id: str, invitation: str) -> HttpResponse:
    """A member gets to the club by any invitation, so the link in a group's chat keeps working."""
    club = get_object_or_404(Club, pk=club_id)
    member = club.members.filter(player=viewer_id(request)).first()
    if member and member.is_active:
        return redirect(club)
    membership.require_invitation(club, invitation)
    if request.method != "POST":
        return _form(request, "join", club=club, member=member)
    player, name = quotas.session_guest(request), request.POST.get("your_name", "")
    try:
        membership.join(club_id=club_id, player=player, invitation=invitation, name=name)
    except RefusedError as refusal:
        return _form(request, "join", refusal, club=club, member=member)
    return redirect(request.path)


@_form_page
@refusals_as_pages
def vouched(request: HttpRequest, club_id: str, token: str) -> HttpResponse:
    """Opening the link changes nothing, since a chat app opens it too."""
    own = Member.objects.active().filter(club=club_id, player=viewer_id(request)).first()
    try:
        member = vouching.vouched_for(club_id, token)
    except RefusedError:
        if own and own.former_players:  # they have used it, and have come by it again
            return redirect(own.club)
        raise
    if request.method != "POST":
        return _form(request, "vouched", club=member.club, member=member, own=own)
    vouching.claim(club_id=club_id, token=token, player=quotas.session_guest(request))
    club_sockets.check_from_page()
    return redirect(member.club)


def _form(
    request: HttpRequest, name: str, refusal: RefusedError | None = None, **more: object
) -> HttpResponse:
    guest = guest_by_session(request.session)
    context = {
        "problem": refusal and sentence_of(refusal),
        "name": request.POST.get("name", ""),
        "your_name": request.POST.get("your_name", chosen_name(guest) if guest else ""),
    }
    status = status_of(refusal.code) if refusal else 200
    return render(request, f"games/club/{name}.html", context | more, status=status)

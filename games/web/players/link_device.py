"""Makes a browser a device of a code's player, in two steps.

The first finds whose code it is, and uses nothing up. The second is the visitor's own yes.
"""

import re

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.live.site_time import site_time
from games.live.sockets.open_devices import open_devices
from games.selectors.players.belongings import belongings_of
from games.services.errors import RefusedError
from games.services.players import devices
from games.services.players.guests import guest_by_session
from games.web import quotas
from games.web.api.errors import status_of
from games.web.players.browser_names import browser_name

PENDING = "pending_code"
"""The session's key for the hash of the code that its visitor is being asked about."""

_OWN_PATH = re.compile(r"(/[a-z0-9-]{1,40}){1,4}/")


def code_path(code: str, then: str = "") -> str:
    """The code follows a #, so neither a server's log nor a chat app's preview receives it."""
    query = f"?next={then}" if then else ""
    return f"{reverse('link-device')}{query}#code={code}"


def next_path(fields: QueryDict) -> str:
    """The page to open afterwards. It is "" unless it is a plain path on this site."""
    path = fields.get("next", "")
    return path if _OWN_PATH.fullmatch(path) else ""


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def enter_code(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "games/people/enter_code.html")
    try:
        with quotas.trying_a_code(request):
            code_hash = devices.hash_of_code(request.POST.get("code", ""))
            owner = devices.owner_of(code_hash, site_time.now())
    except RefusedError as refusal:
        return _refuse(request, refusal)
    if owner == guest_by_session(request.session):
        return _go_on(request)
    # A new key shuts out whoever may have planted the old one. It changes now and not with the
    # yes, so that a yes whose answer is lost still leaves the browser as the player.
    request.session.cycle_key()
    request.session[PENDING] = code_hash
    return redirect(f"{reverse('confirm-device')}?next={next_path(request.GET)}")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def confirm(request: HttpRequest) -> HttpResponse:
    code_hash, now = request.session.get(PENDING), site_time.now()
    if code_hash is None:  # after a second tap, or Back
        return _go_on(request)
    try:
        owner = devices.owner_of(code_hash, now)
        # Another tab may have entered another player's code since this one asked.
        if request.POST.get("player") == str(owner.pk):
            quotas.guests.take(request)
            _switch(request, code_hash)
            return _go_on(request)
    except RefusedError as refusal:
        return _refuse(request, refusal)
    guest = guest_by_session(request.session)
    context = {"owner": owner, "guest": guest, "belongings": guest and belongings_of(guest)}
    return render(request, "games/people/confirm.html", context)


def _switch(request: HttpRequest, code_hash: str) -> None:
    session, label = request.session, browser_name(request)
    earlier = devices.switch_browser(session, code_hash, site_time.now(), label=label)
    del session[PENDING]
    if earlier:
        open_devices.close_sockets_of(earlier.pk)


def _go_on(request: HttpRequest) -> HttpResponse:
    return redirect(next_path(request.GET) or "me")


def _refuse(request: HttpRequest, refusal: RefusedError) -> HttpResponse:
    context = {"problem": refusal.message, "typed": request.POST.get("code", "")}
    return render(request, "games/people/enter_code.html", context, status=status_of(refusal.code))

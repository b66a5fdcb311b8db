"""The page on which anybody drops hand histories."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games import limits
from games.live import imports
from games.live.dealer.loop import dealer
from games.models import Member, Upload
from games.selectors.players.visibility import outside_clubs_or_member
from games.services.clubs import bringing
from games.services.errors import RefusedError
from games.services.history.uploads import MAX_UPLOAD_MEGABYTES
from games.web import quotas
from games.web.api.errors import TooManyError, status_of
from games.web.clubs.base import refusals_as_pages
from games.web.history.pages import viewer_id
from games.web.nulls import without_nulls

TABLES_PER_PAGE = 20


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def imports_page(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    try:
        upload = _upload(request)
    except RefusedError as refusal:
        # The traceback holds the files, and a page's context lasts until a garbage collection.
        return _page(request, refusal.message, status_of(refusal.code))
    return redirect(reverse("imports", query={"club": upload.club_id} if upload.club_id else None))


@require_POST
@refusals_as_pages
def delete_import(request: HttpRequest, table_id: str) -> HttpResponse:
    bringing.delete_import(table_id=table_id, player_id=viewer_id(request))
    return redirect("imports")


def _upload(request: HttpRequest) -> Upload:
    files = [(str(each.name), each.read()) for each in request.FILES.getlist("hands")]
    megabytes = sum(len(content) for _, content in files) // limits.MIB + 1
    quotas.uploads.require_room(request, megabytes)
    if imports.is_full():
        raise TooManyError("The server is busy with other imports. Try again in a minute.")
    club_id = without_nulls(request.POST.get("club", "")) or None
    owner = quotas.session_guest(request)
    upload = bringing.begin_upload(owner=owner, files=files, club_id=club_id)
    quotas.uploads.count(request, megabytes)
    # Any socket starts the dealer, so without a dealer there is no table to slow.
    (imports.start if dealer.is_running else bringing.run_upload)(upload.pk, files)
    return upload


def _page(request: HttpRequest, refusal: str = "", status: int = 200) -> HttpResponse:
    viewer = viewer_id(request)
    tables = bringing.imports_of(viewer).filter(outside_clubs_or_member(viewer))
    tables = tables.select_related("club").order_by("-finished_at", "pk")
    hosting = Member.objects.active().filter(player=viewer).exclude(role=Member.Role.MEMBER)
    uploads = Upload.objects.filter(outside_clubs_or_member(viewer), owner=viewer)
    context = {
        "refusal": refusal,
        "upload": uploads.select_related("club").first(),
        "clubs": [member.club for member in hosting.select_related("club")],
        "chosen_club": request.GET.get("club") or request.POST.get("club"),
        "page": Paginator(tables, TABLES_PER_PAGE).get_page(request.GET.get("imported")),
        "hands_stored": bringing.hands_stored(viewer),
        "most_hands": limits.IMPORTED_HANDS,
        "megabytes": MAX_UPLOAD_MEGABYTES,
    }
    return render(request, "games/imports.html", context, status=status)

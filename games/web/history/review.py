"""A session's review, and the marks that a replay fetches."""

from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Prefetch, Q, QuerySet, Sum
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.engine import Chip
from games.live.reviews import review_hands
from games.models import Claim, Hand, Mistake, StudiedHand, Table
from games.review.mistakes import VERSION
from games.selectors.history.games import finished_game, finished_numbers
from games.selectors.history.own_hands import (
    OwnHands,
    line_of,
    mistakes_in,
    tables_of_session,
    with_games,
)
from games.selectors.players.visibility import table_to_review
from games.services.errors import InvalidError, UnknownTableError
from games.services.history import claims
from games.services.history.study import list_hands, unreviewed
from games.web import quotas
from games.web.api.errors import TooManyError
from games.web.clubs.base import refusals_as_pages
from games.web.history.pages import review_page, series_page, viewer_id

MISTAKES_PER_PAGE = 25
HANDS_A_REQUEST = 100
MOST_NAMES = 500


@dataclass(frozen=True)
class Progress:
    """A page does a little of the work each time, and its script asks again until none is left."""

    is_listing: bool = False
    to_review: int = 0
    refusal: str = ""

    @property
    def is_running(self) -> bool:
        return bool(self.is_listing or self.to_review) and not self.refusal


def own_hands(viewer: int | None, tables: QuerySet[Table]) -> OwnHands:
    claims.claim_own_uploads(viewer, tables)
    return OwnHands(viewer, tables)


def review_some(request: HttpRequest, hands: QuerySet[StudiedHand], is_listing: bool) -> Progress:
    waiting = unreviewed(hands).order_by("-pk").values_list("pk", flat=True)
    if not (hand_ids := list(waiting[:HANDS_A_REQUEST])):
        return Progress(is_listing)
    try:
        quotas.reviews.require_room(request)
    except TooManyError as refusal:
        return Progress(is_listing, waiting.count(), refusal.message)
    quotas.reviews.count(request, review_hands(hand_ids))
    return Progress(is_listing, waiting.count())


@series_page
def review(request: HttpRequest, table: Table, viewer: int | None) -> HttpResponse:
    own = own_hands(viewer, tables_of_session(table, viewer))
    progress = review_some(request, own.listed, list_hands(own.unlisted))
    found = mistakes_in(own.listed)
    with_hands = found.prefetch_related(Prefetch("studied", with_games(StudiedHand.objects.all())))
    page = Paginator(with_hands, MISTAKES_PER_PAGE).get_page(request.GET.get("mistakes"))
    is_reviewed = Q(review_version=VERSION)
    context = {
        "table": table,
        "section": "review",
        "numbers": finished_numbers(table),
        "progress": progress,
        "counts": own.listed.aggregate(
            all=Count("pk"),
            judged=Count("pk", filter=is_reviewed & Q(is_judged=True)),
            unjudged=Count("pk", filter=is_reviewed & Q(is_judged=False)),
        ),
        "cost_in_blinds": found.aggregate(sum=Sum("cost_in_blinds"))["sum"],
        "page": page,
        "lines": [_line_of(each) for each in page],
        "is_house": table.engine_rules().is_house,
    }
    return render(request, "games/study/review.html", context | _names(table, viewer))


@require_POST
@refusals_as_pages
def claim_name(request: HttpRequest, table_id: str) -> HttpResponse:
    try:
        table = table_to_review(table_id, viewer_id(request))
    except UnknownTableError:
        raise Http404 from None
    name = request.POST.get("name", "")
    if name and not (name.isascii() and name.isdigit() and len(name) < 19):
        raise InvalidError("Choose a name from the list.")
    player = quotas.session_guest(request)
    claims.claim_name(player_id=player.pk, table=table, name_id=int(name) if name else None)
    return redirect("review", table.pk)


@review_page
def marks(request: HttpRequest, table: Table, viewer: int | None, number: int) -> HttpResponse:
    """The viewer's mistakes in one hand, and the address of the next one after those."""
    game, own = finished_game(table, number), own_hands(viewer, tables_of_session(table, viewer))
    list_hands(own.unlisted.filter(game=game))
    this = own.listed.filter(hand__game=game)
    progress = review_some(request, this, is_listing=False)
    found = [
        {
            "anchor": f"action-{each.action}",
            "cost": _cost_of(each, game.chip),
            "advice": each.advice,
        }
        for each in mistakes_in(this).order_by("action")
    ]
    next_url = None
    if studied := this.first():
        later = mistakes_in(own.listed.filter(pk__gt=studied.pk)).order_by("studied", "action")
        if following := later.first():
            between = {"pk__gt": studied.pk, "pk__lt": following.studied_id}
            skipped = unreviewed(own.listed).filter(**between), own.unlisted.filter(**between)
            if not any(each.exists() for each in skipped):
                next_url = _url_of(following)
    return JsonResponse({"mistakes": found, "next": next_url, "is_waiting": progress.is_running})


def _line_of(mistake: Mistake) -> dict[str, Any]:
    game = mistake.studied.hand.game
    return {
        "mistake": mistake,
        "url": _url_of(mistake),
        "street": game.engine_rules().streets[mistake.round - 1].name,
        "cost": _cost_of(mistake, game.chip),
        "line": line_of(mistake.studied, [*game.rounds.all()][mistake.round - 1]),
    }


def _cost_of(mistake: Mistake, chip: Chip) -> str:
    return f"about {chip.text(mistake.cost)}" if mistake.cost else f"under {chip.text(1)}"


def _url_of(mistake: Mistake) -> str:
    return f"{mistake.studied.hand.game.get_absolute_url()}#action-{mistake.action}"


def _names(table: Table, viewer: int | None) -> dict[str, Any]:
    """For an import: who the viewer is, and whom they can choose, with the most hands first."""
    if not table.is_imported:
        return {}
    claim = Claim.objects.filter(player=viewer, table=table).exclude(name=None).first()
    names = claims.names_at(table).annotate(n_hands=Count("seats__hands"))
    hint = table.open_cards and claims.writer_of(Hand.objects.filter(seat__table=table))
    return {
        "own_name": claim and claim.name,
        "chosen": claim.name_id if claim else hint,
        "names": names.order_by("-n_hands", "name")[:MOST_NAMES],
    }

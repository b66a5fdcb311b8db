"""The pages that a club's members read."""

from datetime import timedelta
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games.engine import CENT
from games.formats.spreadsheet import Cell, csv_text
from games.models import Member, Tally
from games.models.clubs.club import MAX_PLAN_LENGTH
from games.selectors.clubs import leaderboard as boards
from games.selectors.clubs.overview import night_sheet, past_nights, unfinished_games
from games.selectors.clubs.seasons import season_named
from games.selectors.tables.invite_links import invitation
from games.selectors.tables.settling import balance_sheet
from games.selectors.tournaments.results import settle_up
from games.services.clubs.debts import may_mark
from games.services.clubs.names import proposals, unanswered
from games.services.clubs.nights import record_nights
from games.services.clubs.permissions import require_host
from games.web.clubs.base import member_page

NIGHTS_PER_PAGE, NAMES_PER_PAGE = 6, 50
OUTSIDERS_LISTED, LINES_LISTED, REPAYMENTS_LISTED = 20, 200, 10
NEWS_LASTS = timedelta(days=14)
CSV_COLUMNS = (
    *("player", "member", "nights", "net", "cash_nights", "cash"),
    *("tournaments", "wins", "points", "tournament_net"),
)


@require_safe
@member_page
def home(request: HttpRequest, you: Member) -> HttpResponse:
    club = you.club
    record_nights(club)
    books, seasons = boards.books_of(club.pk), list(club.seasons.all())
    season = season_named(seasons, request.GET.get("season"))
    board = boards.leaderboard(books, season)
    outsiders = [each for each in board.standings if not each.person.member_id]
    shown = {each.person for each in boards.regulars(outsiders, OUTSIDERS_LISTED)}
    listed = [each for each in board.standings if each.person.member_id or each.person in shown]
    running, waiting = unfinished_games(club)
    nights = Paginator(past_nights(club), NIGHTS_PER_PAGE).get_page(request.GET.get("nights"))
    repayments = club.repayments.select_related("payer", "payee").order_by("-pk")
    context = {
        "running": running,
        "waiting": waiting,
        "setups": club.setups.order_by("name"),
        "seasons": seasons,
        "season": season,
        "board": board,
        "cash": sorted((each for each in listed if each.cash_nights), key=lambda s: -s.cash_cents),
        "points": sorted((each for each in listed if each.tournaments), key=lambda s: -s.points),
        "n_unlisted": len(board.standings) - len(listed),
        "debts": [
            (debt, may_mark(you, debt.payer.member_id or 0, debt.payee.member_id or 0))
            for debt in boards.debts(books)
        ],
        "repayments": list(repayments[:REPAYMENTS_LISTED]),
        "page": nights,
        "nights": [night_sheet(night, most=1) for night in nights],
        "news": club.announcements.filter(created_at__gt=timezone.now() - NEWS_LASTS).order_by(
            "-pk"
        ),
        "n_asking": you.is_host and club.members.filter(status=Member.Status.ASKED).count(),
        "n_new_names": you.is_host and unanswered(club).count(),
    }
    return _render(request, you, "home", context)


@require_safe
@member_page
def night(request: HttpRequest, you: Member, source_id: str) -> HttpResponse:
    """It goes by its table's or its tournament's id, which lasts when a longer log is added."""
    record_nights(you.club)
    row = get_object_or_404(you.club.nights.all(), Q(table=source_id) | Q(tournament=source_id))
    context: dict[str, object] = {"night": row, "lines": night_sheet(row, LINES_LISTED).lines}
    if row.tournament_id:
        context["sheet"] = settle_up(row.tournament_id)
    elif row.table and not row.table.is_imported:
        context["sheet"] = balance_sheet(row.table)
    return _render(request, you, "night", context)


@require_safe
@member_page
def members(request: HttpRequest, you: Member) -> HttpResponse:
    has_stats = Exists(Tally.objects.filter(seat__player=OuterRef("player"), table__club=you.club))
    rows = you.club.members.annotate(has_stats=has_stats)
    everybody = sorted(rows, key=lambda each: (not each.is_host, each.name))
    context = {
        status: [each for each in everybody if each.status == status]
        for status in Member.Status.values
    }
    return _render(request, you, "members", context)


@require_safe
@member_page
def settings(request: HttpRequest, you: Member) -> HttpResponse:
    require_host(you, "change its settings")
    return _render(request, you, "settings", {"max_plan_length": MAX_PLAN_LENGTH})


@require_safe
@member_page
def names(request: HttpRequest, you: Member) -> HttpResponse:
    require_host(you, "match names to members")
    record_nights(club := you.club)
    played = club.aliases.annotate(n_nights=Count("results__night", distinct=True))
    aliases = played.filter(n_nights__gt=0).order_by("is_answered", "-n_nights", "name", "pk")
    page = Paginator(aliases, NAMES_PER_PAGE).get_page(request.GET.get("names"))
    context = {
        "page": page,
        "proposals": list(proposals(club, page).items()),
        "members": list(club.members.exclude(status=Member.Status.ASKED).order_by("name")),
    }
    return _render(request, you, "names", context)


@require_safe
@member_page
def invite(request: HttpRequest, you: Member) -> HttpResponse:
    require_host(you, "invite people")
    return JsonResponse(invitation(request.get_host(), you.club.invitation_path))


@require_safe
@member_page
def leaderboard_csv(request: HttpRequest, you: Member) -> HttpResponse:
    """Each currency other than dollars gets a column of its own."""
    record_nights(club := you.club)
    season = season_named(list(club.seasons.all()), request.GET.get("season", "all"))
    standings = boards.leaderboard(boards.books_of(club.pk), season).standings
    currencies = sorted({name for each in standings for name in each.foreign_cents})
    rows = [[*CSV_COLUMNS, *(f"cash_{name}" for name in currencies)]]
    text = csv_text([*rows, *(_csv_row(each, currencies) for each in standings)])
    response = HttpResponse(text.encode("utf-8-sig"), content_type="text/csv; charset=utf-8")
    stem = slugify(f"{club} {season or 'all time'}", allow_unicode=True) or "leaderboard"
    response["Content-Disposition"] = str(content_disposition_header(True, f"{stem}.csv"))
    return response


def _csv_row(each: boards.Standing, currencies: list[str]) -> list[Cell]:
    return [
        *(each.person.name, int(bool(each.person.member_id)), len(each.nights)),
        *(CENT.dollars(each.net_cents), len(each.cash_nights), CENT.dollars(each.cash_cents)),
        *(each.tournaments, each.wins, each.points, CENT.dollars(each.tournament_cents)),
        *(each.other_currencies.get(name) for name in currencies),
    ]


def _render(request: HttpRequest, you: Member, name: str, more: dict[str, Any]) -> HttpResponse:
    context = {"club": you.club, "you": you, "section": name, "cent": CENT}
    return render(request, f"games/club/{name}.html", context | more)

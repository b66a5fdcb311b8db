"""A player's page."""

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.models import Table, Tally
from games.selectors.players.money_charts import luck_chart
from games.selectors.players.stats import currency_of, tallies_seen, totals_by_rules
from games.services.history.tallies import bring_up_to_date, count_finished_games, tallies_of
from games.web.history.pages import standings_page, viewer_id

TABLES_PER_PAGE = 12
LARGEST_ID = 2**63 - 1


@never_cache
@require_safe
def player(request: HttpRequest, player_id: int) -> HttpResponse:
    count_finished_games()
    viewer = viewer_id(request)
    tallies = tallies_seen(min(player_id, LARGEST_ID), by=viewer)
    return _render(request, tallies, {"is_own": player_id == viewer})


@standings_page
def player_at_table(
    request: HttpRequest, table: Table, viewer: int | None, seat_id: int
) -> HttpResponse:
    """A player's stats at one table, which anybody with the table's link may see."""
    bring_up_to_date(table)
    seat = get_object_or_404(table.seats.all(), pk=seat_id)
    tallies, player_id = tallies_of([seat]), seat.player_id
    elsewhere = tallies_seen(player_id, by=viewer).exclude(table=table)
    context = {"table": table, "player_id": player_id, "plays_elsewhere": elsewhere.exists()}
    return _render(request, tallies, context | {"is_own": player_id == viewer})


def _render(
    request: HttpRequest, tallies: QuerySet[Tally], more: dict[str, object]
) -> HttpResponse:
    newest_first = tallies.select_related("table", "seat").order_by("-seat__pk")
    latest = newest_first.first()
    if latest is None and not more["is_own"]:
        raise Http404
    context = {
        # The guest's own name could leak what they are called at a link-only table.
        "name": latest.seat.name if latest else "You",
        "totals": totals_by_rules(tallies),
        "latest": latest,
        "currency": currency_of(latest) if latest else "",
        "chart": latest and _has_luck(latest.table) and luck_chart(latest),
        "page": Paginator(newest_first.defer("points"), TABLES_PER_PAGE).get_page(
            request.GET.get("tables")
        ),
    }
    return render(request, "games/history/player.html", context | more)


def _has_luck(table: Table) -> bool:
    """Luck is measured by the odds at all-ins."""
    return table.has_blinds and not table.variant.is_house

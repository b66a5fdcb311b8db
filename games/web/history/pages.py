"""The pages about a table's past, and the access checks that they share with replays."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.formats.exports import FORMATS
from games.models import Table
from games.selectors.history.games import (
    GAMES_PER_PAGE,
    biggest_pots,
    finished_numbers,
    games_up_to,
    has_two_boards,
)
from games.selectors.players.money_charts import money_chart, net_chart, regulars
from games.selectors.players.stats import stats_by_seat
from games.selectors.players.visibility import may_review, table_to_review
from games.selectors.tables.settling import balance_sheet
from games.selectors.tables.standings import latest_corrections
from games.services.errors import InvalidError, RefusedError, UnknownTableError
from games.services.history.tallies import bring_up_to_date, uncounted_games
from games.services.players.guests import guest_by_session

View = Callable[..., HttpResponse]

PLAYERS_PER_PAGE = 25

_REFUSALS = {
    "invalid": (400, "That address is not right"),
    "no_watchers": (403, "Players only"),
    "unknown_game": (404, "There is no such replay"),
    "game_running": (404, "There is no replay yet"),
}


def viewer_id(request: HttpRequest) -> int | None:
    """The guest whom the session cookie names. Pages never look at a token."""
    guest = guest_by_session(request.session)
    return guest.pk if guest else None


def review_page(view: View, *, to_settle: bool = False) -> View:
    """Passes a view its table and its viewer, and turns a refusal into an error page."""

    @wraps(view)
    def page(request: HttpRequest, table_id: str, **more: Any) -> HttpResponse:
        viewer = viewer_id(request)
        try:
            table = table_to_review(table_id, viewer, to_settle=to_settle)
            return view(request, table, viewer, **more)
        except UnknownTableError:
            raise Http404 from None
        except RefusedError as refusal:
            status, heading = _REFUSALS[refusal.code]
            context = {"heading": heading, "explanation": refusal.message, "table_id": table_id}
            return render(request, "errors/refused.html", context, status=status)

    return never_cache(require_safe(page))


def series_page(view: View, *, to_settle: bool = False) -> View:
    """For a page about games in sequence. An arena's table has none, and redirects to its run."""

    @wraps(view)
    def page(request: HttpRequest, table: Table, viewer: int | None, **more: Any) -> HttpResponse:
        return (
            redirect(table.arena_run)
            if table.is_from_arena
            else view(request, table, viewer, **more)
        )

    return review_page(page, to_settle=to_settle)


def standings_page(view: View) -> View:
    return series_page(view, to_settle=True)


def _formats_for(table: Table) -> dict[str, str]:
    """The export formats that can hold the table's games, as labels by name."""
    return {name: each.label for name, each in FORMATS.items() if each.knows(table.rules)}


@series_page
def games(request: HttpRequest, table: Table, viewer: int | None) -> HttpResponse:
    if "game" in request.GET:
        return redirect("replay", table.pk, _game_number(table, request.GET["game"]))
    numbers = finished_numbers(table)
    last = numbers.stop - 1
    newest = min(last, _game_number(table, request.GET["from"])) if "from" in request.GET else last
    context = {
        "table": table,
        "section": "games",
        "numbers": numbers,
        "lines": games_up_to(table, newest, viewer),
        "later": newest < last and newest + GAMES_PER_PAGE,
        "earlier": newest - GAMES_PER_PAGE in numbers and newest - GAMES_PER_PAGE,
        "formats": _formats_for(table),
        "has_two_boards": has_two_boards(table),
    }
    return render(request, "games/history/games.html", context)


@standings_page
def standings(request: HttpRequest, table: Table, viewer: int | None) -> HttpResponse:
    bring_up_to_date(table)
    drawn = regulars(table)
    order = "-games" if table.is_imported else "-net_cents"
    tallies = table.tallies.select_related("seat").defer("points").order_by(order, "pk")
    page = Paginator(tallies, PLAYERS_PER_PAGE).get_page(request.GET.get("players"))
    # Nobody owes a tournament's chips, so its page has the only settle-up.
    sheet = None if table.is_imported or table.tournament_id else balance_sheet(table)
    # Stacks show who is ahead only if every player bought in for the same amount.
    shows_net = sheet is None or any(seat.brought != table.money for seat in sheet.seats)
    context = {
        "table": table,
        "section": "standings",
        "numbers": finished_numbers(table),
        "is_counting": uncounted_games().filter(table=table).exists(),
        "money_chart": not table.is_imported and money_chart(drawn),
        "net_chart": shows_net and net_chart(drawn),
        "sheet": sheet,
        "corrections": latest_corrections(table),
        "pots": may_review(table, viewer) and biggest_pots(table, viewer),
        "page": page,
        "players": stats_by_seat(page, table),
    }
    return render(request, "games/history/standings.html", context)


@standings_page
def money_by_game(request: HttpRequest, table: Table, viewer: int | None) -> HttpResponse:
    """The chart alone, for the live page's panel."""
    bring_up_to_date(table)
    context = {"chart": money_chart(regulars(table)), "title": f"Stacks by {table.deal_noun}"}
    return render(request, "games/parts/chart.html", context)


@standings_page
def settle_up(request: HttpRequest, table: Table, viewer: int | None) -> HttpResponse:
    """The payments alone, for the live page."""
    if table.tournament_id:
        return redirect("tournament-settle-up", table.tournament_id)
    return render(request, "games/parts/settle_up.html", {"sheet": balance_sheet(table)})


def _game_number(table: Table, text: str) -> int:
    digits = text.strip().replace(",", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10 and int(digits)):
        raise InvalidError(
            f"A {table.deal_noun}'s number is a whole number, from 1 to the table's latest."
        )
    return int(digits)

"""The pages about a table's past: its games and its standings."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.models import Table
from games.selectors.history.games import (
    GAMES_PER_PAGE,
    biggest_pots,
    finished_numbers,
    games_up_to,
)
from games.selectors.players.money_charts import money_chart, net_chart, regulars
from games.selectors.players.stats import stats_by_seat
from games.selectors.players.visibility import may_review
from games.selectors.tables.standings import balance_sheet
from games.services.errors import InvalidError
from games.services.history.tallies import bring_up_to_date, uncounted_games
from games.web.reviewing import formats_for, series_page, standings_page

PLAYERS_PER_PAGE = 25


@series_page
def games(request: HttpRequest, table: Table, viewer: int | None) -> HttpResponse:
    if "game" in request.GET:
        return redirect("replay", table.pk, _game_number(request.GET["game"]))
    numbers = finished_numbers(table)
    last = numbers.stop - 1
    newest = min(last, _game_number(request.GET["from"])) if "from" in request.GET else last
    context = {
        "table": table,
        "section": "games",
        "numbers": numbers,
        "lines": games_up_to(table, newest, viewer),
        "later": newest < last and newest + GAMES_PER_PAGE,
        "earlier": newest - GAMES_PER_PAGE in numbers and newest - GAMES_PER_PAGE,
        "formats": formats_for(table),
    }
    return render(request, "games/history/games.html", context)


@standings_page
def standings(request: HttpRequest, table: Table, viewer: int | None) -> HttpResponse:
    bring_up_to_date(table)
    drawn = regulars(table)
    order = "-games" if table.is_imported else "-net_cents"
    tallies = table.tallies.select_related("seat").defer("points").order_by(order, "pk")
    page = Paginator(tallies, PLAYERS_PER_PAGE).get_page(request.GET.get("players"))
    sheet = None if table.is_imported else balance_sheet(table)
    # Money shows who is ahead only if all have brought the same.
    shows_net = sheet is None or any(seat.brought != table.money for seat in sheet.seats)
    context = {
        "table": table,
        "section": "standings",
        "numbers": finished_numbers(table),
        "is_counting": uncounted_games().filter(table=table).exists(),
        "money_chart": not table.is_imported and money_chart(drawn),
        "net_chart": shows_net and net_chart(drawn),
        "sheet": sheet,
        "pots": may_review(table, viewer) and biggest_pots(table, viewer),
        "page": page,
        "players": stats_by_seat(page, table),
    }
    return render(request, "games/history/standings.html", context)


@standings_page
def money_by_game(request: HttpRequest, table: Table, viewer: int | None) -> HttpResponse:
    """The chart alone, for the live page's panel."""
    bring_up_to_date(table)
    context = {"chart": money_chart(regulars(table)), "title": "Money by game"}
    return render(request, "games/parts/chart.html", context)


def _game_number(text: str) -> int:
    digits = text.strip().replace(",", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) < 10 and int(digits)):
        raise InvalidError("A game's number is a whole number, from 1 to the table's latest.")
    return int(digits)

"""A finished game's own page."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.engine import GameRecord, seen_by
from games.formats.exports import FORMATS
from games.formats.record import rules_json
from games.formats.wording import round_name
from games.models import Game, Table
from games.review.all_ins import all_in_of
from games.review.steps import steps_of
from games.selectors.history.arena import picks_of
from games.selectors.history.equity_links import equity_queries
from games.selectors.history.games import finished_game, finished_numbers, viewer_in
from games.selectors.history.replay_frames import frames_of
from games.selectors.history.replay_log import log_of, odds_chart, results_of
from games.selectors.tables.invite_links import site_address
from games.web.history.pages import review_page


@review_page
def replay(request: HttpRequest, table: Table, viewer: int | None, number: int) -> HttpResponse:
    game, is_embedded = finished_game(table, number), "embedded" in request.GET

    def url_of(number: int) -> str:
        return reverse("replay", args=[table.pk, number]) + ("?embedded" if is_embedded else "")

    eyes = viewer_in(viewer, table, game)
    record = seen_by(eyes, game.record())
    may_be_own = (eyes.seat or table.is_imported) and not record.rules.is_house
    return render_replay(
        request,
        game,
        record,
        url_of=url_of,
        is_embedded=is_embedded,
        own_seat=eyes.seat,
        offers_downloads=True,
        marks_url=reverse("marks", args=[table.pk, number]) if may_be_own else "",
    )


def render_replay(
    request: HttpRequest,
    game: Game,
    record: GameRecord,
    *,
    url_of: Callable[[int], str],
    is_embedded: bool,
    own_seat: int | None = None,
    offers_downloads: bool = False,
    marks_url: str = "",
) -> HttpResponse:
    """`record` is the viewer's copy, and the only source of cards."""
    table, steps, all_in = game.table, steps_of(record), all_in_of(record)
    sessions = {hand.seat.number: hand.seat for hand in game.hands.all()}
    numbers = finished_numbers(table)
    context = {
        "table": table,
        "game": game,
        "is_embedded": is_embedded,
        "earlier_url": game.number - 1 in numbers and url_of(game.number - 1),
        "later_url": game.number + 1 in numbers and url_of(game.number + 1),
        "picks": picks_of(game),
        "log": log_of(record, steps),
        "results": results_of(record, all_in, {seat: each.pk for seat, each in sessions.items()}),
        "rake": record.chip.dollars(record.rake),
        "currency_sign": record.chip.sign,
        "all_in_round": all_in and round_name(record, all_in.round.number),
        "chart": odds_chart(record, steps),
        "has_estimates": any(step.equities.is_estimate for step in steps),
        "marks_url": marks_url,
        "last_step": len(steps) - 1,
        "link": site_address(request.get_host()).origin + game.get_absolute_url(),
        "formats": _formats_for(record) if offers_downloads else {},
        "rules": record.rules,
        "replay": {
            "n_player": max(
                record.setup.positions.button if table.is_imported else table.n_player, *sessions
            ),
            "rules": rules_json(record.rules),
            "own_seat": own_seat,
            "bots": [seat for seat, each in sessions.items() if each.is_bot],
            "programs": [seat for seat, each in sessions.items() if each.is_program],
            "frames": frames_of(record, steps),
            "equity_queries": [] if record.rules.is_house else equity_queries(record, steps),
        },
    }
    response = render(request, "games/replay.html", context)
    response["X-Frame-Options"] = "SAMEORIGIN"  # the table page and the admin show it in a frame
    return response


def _formats_for(record: GameRecord) -> dict[str, str]:
    return {name: each.label for name, each in FORMATS.items() if each.holds(record)}

"""The saved runs of the arena."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.bots.arena.report import tiers_in_words
from games.formats.arena import marks_csv
from games.review.error_bars import error_bars
from games.selectors.history import arena

RUNS_PER_PAGE = 20
MOST_IN_DETAIL = 40  # a class fits on the run's page, and any bot has a page of its own


@never_cache
@require_safe
def runs(request: HttpRequest) -> HttpResponse:
    page = Paginator(arena.saved_runs(), RUNS_PER_PAGE).get_page(request.GET.get("runs"))
    context = {"page": page, "runs": [(each, arena.gaps_of(each)[0]) for each in page]}
    return render(request, "games/arena/runs.html", context)


@never_cache
@require_safe
def run(request: HttpRequest, run_id: int) -> HttpResponse:
    run = get_object_or_404(arena.saved_runs().defer(None), pk=run_id)
    bots = list(run.bots.all())
    axis = error_bars([bot.winnings for bot in bots])
    lines = arena.bot_lines(run, axis.bars)
    leaders = lines[:MOST_IN_DETAIL]
    picks = arena.picks_by_bot(run, bots[:MOST_IN_DETAIL])
    context = {
        "run": run,
        "table": run.table,
        "axis": axis,
        "lines": lines,
        "decimals": run.decimals,
        "tiers": run.tiers,
        "about_tiers": tiers_in_words(run.tiers),
        "disqualified": arena.disqualified_in(run),
        "duels": [(line, arena.duels_of(run, line.bot, leaders)) for line in leaders],
        "picks": list(zip(leaders, picks, strict=True)),
        "gaps": arena.gaps_of(run),
        "has_intervals": bots[0].margin is not None,
        "faults": sum(bot.faults for bot in bots),
        "command": run.command.split(" "),
        "chart": arena.winnings_chart(run),
    }
    return render(request, "games/arena/run.html", context)


@never_cache
@require_safe
def bot(request: HttpRequest, run_id: int, number: int) -> HttpResponse:
    run = get_object_or_404(arena.saved_runs().defer(None), pk=run_id)
    bot = get_object_or_404(run.bots, number=number)
    lines = arena.bot_lines(run, error_bars([each.winnings for each in run.bots.all()]).bars)
    context = {
        "run": run,
        "table": run.table,
        "line": lines[bot.place - 1],
        "decimals": run.decimals,
        "duels": arena.duels_of(run, bot, [line for line in lines if line.bot != bot]),
        "own": arena.picks_by_bot(run, [bot])[0],
    }
    return render(request, "games/arena/bot.html", context)


@never_cache
@require_safe
def marks(request: HttpRequest, run_id: int) -> HttpResponse:
    run = get_object_or_404(arena.saved_runs(), pk=run_id)
    ranking = [bot.result for bot in run.bots.all()]
    text = marks_csv(ranking, arena.disqualified_in(run), run.table.engine_rules(), run.deals)
    response = HttpResponse(text, content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="arena-run-{run.pk}.csv"'
    return response

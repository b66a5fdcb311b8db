"""The saved runs of the arena."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.review.error_bars import error_bars
from games.selectors.history.arena import bot_lines, gaps_of, saved_runs, winnings_chart

RUNS_PER_PAGE = 20


@never_cache
@require_safe
def runs(request: HttpRequest) -> HttpResponse:
    page = Paginator(saved_runs(), RUNS_PER_PAGE).get_page(request.GET.get("runs"))
    context = {"page": page, "runs": [(each, gaps_of(each)[0]) for each in page]}
    return render(request, "games/arena/runs.html", context)


@never_cache
@require_safe
def run(request: HttpRequest, run_id: int) -> HttpResponse:
    run = get_object_or_404(saved_runs().defer(None), pk=run_id)
    bots = run.bots.all()
    axis = error_bars([bot.winnings for bot in bots])
    context = {
        "run": run,
        "table": run.table,
        "axis": axis,
        "lines": bot_lines(run, axis.bars),
        "gaps": gaps_of(run),
        "has_intervals": bots[0].margin is not None,
        "faults": sum(bot.faults for bot in bots),
        "command": run.command.split(" "),
        "chart": winnings_chart(run),
    }
    return render(request, "games/arena/run.html", context)

"""The admin's first page: what needs attention, what is going on, and what has just happened."""

from typing import Any

from django.db.models import Prefetch

from games.admin.games import games_to_list, summaries
from games.live.dealer.loop import dealer
from games.models import Seat, Table
from games.models.players.seat import IS_TAKEN
from games.services.tables.permissions import UNFINISHED

TABLES_SHOWN = 12
GAMES_SHOWN = 10


def overview() -> dict[str, Any]:
    seated = Prefetch("seats", Seat.objects.filter(IS_TAKEN), to_attr="seated")
    unfinished = Table.objects.filter(status__in=UNFINISHED).order_by("-created_at")
    running = unfinished.filter(failure="")
    failed = unfinished.filter(status=Table.Status.PAUSED).exclude(failure="")
    return {
        "trouble": dealer.outage.cause,
        "failed": failed[:TABLES_SHOWN],
        "n_failed": failed.count(),
        "running": running.prefetch_related(seated)[:TABLES_SHOWN],
        "n_running": running.count(),
        "games": summaries(games_to_list().order_by("-finished_at", "-id")[:GAMES_SHOWN]),
    }

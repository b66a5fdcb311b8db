from typing import Any

from django.contrib import admin
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.http import HttpRequest

from games.admin.base import HistoryAdmin
from games.admin.search.filters import PlayerFilters
from games.engine import CENT
from games.models import Player, Seat, Table

TABLES_SHOWN = 20


@admin.register(Player)
class PlayerAdmin(HistoryAdmin):
    filters = PlayerFilters

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        """Leaves out guests who only opened a table's page, and the names in imported files."""
        seats = Seat.objects.filter(player=OuterRef("pk")).order_by("-id")
        has_hosted = Exists(Table.objects.filter(host=OuterRef("pk")))
        players = Player.objects.exclude(kind=Player.Kind.IMPORTED)
        players = players.filter(Exists(seats) | has_hosted | ~Q(token_hash=""))
        return players.annotate(latest_table=Subquery(seats.values("table__name")[:1]))

    def page_context(self, row: Player) -> dict[str, Any]:
        seats = row.seats.exclude(status=Seat.Status.RETURNED).select_related("table", "tally")
        totals = row.seats.aggregate(
            games=Sum("tally__games", default=0),
            wins=Sum("tally__wins", default=0),
            cents=Sum("tally__net_cents", default=0),
        )
        return {
            "totals": totals | {"net": CENT.dollars(totals["cents"])},
            "seats": seats.order_by("-id")[:TABLES_SHOWN],
            "hosted": row.hosted_tables.order_by("-created_at")[:TABLES_SHOWN],
        }

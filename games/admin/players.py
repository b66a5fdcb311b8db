from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.admin.base import HistoryAdmin
from games.models import Player, Seat, Table

TABLES_SHOWN = 50


class KindFilter(admin.SimpleListFilter):
    title = "kind"
    parameter_name = "kind__exact"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(kind.value, str(kind.label)) for kind in (Player.Kind.GUEST, Player.Kind.BOT)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Player]) -> QuerySet[Player]:
        return queryset.filter(kind=self.value()) if self.value() else queryset


@admin.register(Player)
class PlayerAdmin(HistoryAdmin):
    list_display = ["name", "kind", "created_at"]
    list_filter = [KindFilter]
    allowed_lookups = ("kind__exact",)
    ordering = ["-id"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        """Opening a table's page makes a guest. Those who only looked are not listed, nor are
        the names in imported files.
        """
        has_played = Q(pk__in=Seat.objects.values("player")) | Q(
            pk__in=Table.objects.values("host")
        )
        players = Player.objects.exclude(kind=Player.Kind.IMPORTED)
        return players.filter(has_played | ~Q(token_hash="")).order_by(*self.ordering)

    def page_context(self, obj: Player) -> dict[str, Any]:
        return {
            "seats": obj.seats.select_related("table").order_by("-id")[:TABLES_SHOWN],
            "hosted": obj.hosted_tables.order_by("-created_at")[:TABLES_SHOWN],
        }

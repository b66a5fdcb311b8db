from typing import Any

from django.contrib import admin

from games.admin.base import HistoryAdmin
from games.models import Player

TABLES_SHOWN = 50


@admin.register(Player)
class PlayerAdmin(HistoryAdmin):
    list_display = ["name", "kind", "created_at"]
    list_filter = ["kind"]
    allowed_lookups = ("kind__exact",)
    ordering = ["-id"]
    search_fields = ["name"]

    def page_context(self, obj: Player) -> dict[str, Any]:
        return {
            "seats": obj.seats.select_related("table").order_by("-id")[:TABLES_SHOWN],
            "hosted": obj.hosted_tables.order_by("-created_at")[:TABLES_SHOWN],
        }

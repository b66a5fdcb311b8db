from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, Sum
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern

from games.admin.base import HistoryAdmin
from games.admin.search.filters import PlayerFilters
from games.engine import CENT
from games.models import Member, Player, Seat, Table
from games.services.errors import InvalidError
from games.services.players import devices, guests
from games.services.validation import require_player_name

TABLES_SHOWN, DEVICES_SHOWN = 20, 50


@admin.register(Player)
class PlayerAdmin(HistoryAdmin):
    """The admin can take a way in from a player, but never make one: it would open their cards."""

    filters = PlayerFilters

    def get_urls(self) -> list[URLPattern]:
        return [self.route("<int:player_id>/manage/", self.manage, "manage"), *super().get_urls()]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Player]:
        """Leaves out guests who only opened a table's page, and the names in imported files."""
        seats = Seat.objects.filter(player=OuterRef("pk")).order_by("-id")
        has_hosted = Exists(Table.objects.filter(host=OuterRef("pk")))
        players = Player.objects.exclude(kind=Player.Kind.IMPORTED)
        is_named = Q(kind=Player.Kind.GUEST) & ~Q(name=guests.NAMELESS)
        can_return = Q(is_from_api=True) | ~Q(recovery_hash="")
        is_member = Exists(Member.objects.filter(player=OuterRef("pk")))
        players = players.filter(Exists(seats) | has_hosted | is_named | can_return | is_member)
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
            "memberships": row.memberships.select_related("club"),
            "hosted": row.hosted_tables.order_by("-created_at")[:TABLES_SHOWN],
            "devices": devices.devices_of(row).reverse()[:DEVICES_SHOWN],
        }

    def manage(self, request: HttpRequest, player_id: int) -> HttpResponse:
        if not request.user.has_perm("games.change_player"):
            raise PermissionDenied
        guest = get_object_or_404(Player, pk=player_id, kind=Player.Kind.GUEST)
        if request.method == "POST":  # after a login page, the browser comes back with a GET
            try:
                done = _change(guest, request.POST)
            except InvalidError as refusal:
                messages.error(request, refusal.message)
            else:
                self.log_change(request, guest, done)
                messages.success(request, done)
        return redirect("admin:games_player_change", guest.pk)


def _change(guest: Player, fields: QueryDict) -> str:
    """Does what the pressed button says, and returns what that was."""
    if "end_recovery" in fields:
        devices.end_recovery(guest)
        return "The recovery link no longer works."
    if "drop" in fields:
        # Every command loads the admin, and must not wait for the server's modules.
        from games.live.sockets.open_devices import open_devices

        device = next(
            (each for each in guest.devices.all() if str(each.pk) == fields["drop"]), None
        )
        if device is None:
            raise InvalidError("This player has no such device.")
        devices.drop(device)
        open_devices.close_sockets_of(device.pk)
        return f"{device} is dropped."
    guests.rename(guest, require_player_name(fields.get("name", "")))
    return f"The player is now called {guest}."

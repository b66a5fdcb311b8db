from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.text import capfirst
from django.views.decorators.http import require_POST

from games.admin.base import HistoryAdmin
from games.admin.search.filters import ClubFilters
from games.models import Club, Member
from games.services.errors import RefusedError
from games.services.validation import require_name

TABLES_SHOWN = 20


@admin.register(Club)
class ClubAdmin(HistoryAdmin):
    filters = ClubFilters

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        is_active = Q(members__status=Member.Status.ACTIVE)
        return Club.objects.annotate(n_members=Count("members", filter=is_active))

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("<slug:club_id>/manage/", require_POST(self.manage), "manage"),
            *super().get_urls(),
        ]

    def page_context(self, row: Club) -> dict[str, Any]:
        return {
            "members": row.members.order_by("status", "name"),
            "tables": row.tables.order_by("-created_at")[:TABLES_SHOWN],
        }

    def manage(self, request: HttpRequest, club_id: str) -> HttpResponse:
        """Renames the club, removes a member, or gives it a new owner if the last is lost."""
        from games.live.former_members import see_out
        from games.services.clubs import membership
        from games.services.clubs.permissions import changing, member_in

        if not request.user.has_perm("games.change_club"):
            raise PermissionDenied
        sent = request.POST
        try:
            with changing(club_id) as club:
                if "name" in sent:
                    club.name = require_name(sent["name"])
                    club.save()
                elif "owner" in sent:
                    membership.make_owner(member_in(club, _id(sent["owner"])), by="The admin")
                else:
                    member = member_in(club, _id(sent.get("remove", "")))
                    membership.end_membership(member, Member.Status.REMOVED)
        except RefusedError as refusal:
            messages.error(request, capfirst(refusal.message))
        see_out(club_id)
        return redirect("admin:games_club_change", club_id)

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: object = None
    ) -> HttpResponse:
        from games.services.clubs.hosting import delete_club

        if not request.user.has_perm("games.delete_club"):
            raise PermissionDenied
        if (club := self.get_object(request, object_id)) is None:
            return self.missing(request)
        if request.method != "POST":
            return self.render(request, "delete", {"title": f"Delete {club}?", "row": club})
        try:
            delete_club(club)
        except RefusedError as refusal:
            messages.error(request, refusal.message)
            return redirect("admin:games_club_change", object_id)
        messages.success(request, f"You have deleted {club}.")
        return redirect("admin:games_club_changelist")


def _id(typed: str) -> int:
    return int(typed) if typed.isdecimal() and len(typed) < 19 else 0

"""Django's own pages for users and groups, with checks on the values that it leaves unchecked."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as stock
from django.contrib.auth.models import Group, User
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

MAX_VALUE_LENGTH = 150  # a username's


class CheckedList(admin.ModelAdmin):  # type: ignore[type-arg]
    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only the lookups of the list's own filters."""
        offered = (f"{name}__exact" for name in self.list_filter)
        return lookup in (*offered, "groups__id__exact", "groups__isnull")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        values = [value for _, values in request.GET.lists() for value in values]
        if any("\0" in value or len(value) > MAX_VALUE_LENGTH for value in values):
            raise BadRequest("a search or a filter is not a name")
        ids = request.POST.getlist("_selected_action") + request.GET.getlist("groups__id__exact")
        if not all(each.isdecimal() and len(each) < 10 for each in ids):
            raise BadRequest("an id is not a number")
        return super().changelist_view(request, extra_context)


admin.site.unregister([User, Group])


@admin.register(User)
class UserAdmin(CheckedList, stock.UserAdmin):  # type: ignore[type-arg]
    search_fields = [f"{name}__caseless_contains" for name in stock.UserAdmin.search_fields]


@admin.register(Group)
class GroupAdmin(CheckedList, stock.GroupAdmin):
    search_fields = ["name__caseless_contains"]

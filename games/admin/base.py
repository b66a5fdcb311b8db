"""What the admin's lists and pages share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from games.admin.search.filters import Filters

PAGE_SIZE = 50


@dataclass(frozen=True)
class Page:
    """A page of a list. Counting is slow, so it knows only whether another page follows."""

    result_list: list[Any]
    number: int = 1
    has_next: bool = False

    @classmethod
    def of(cls, rows: QuerySet[Any], *, found: QuerySet[Any], number: int) -> Self:
        """`found` says which of the rows are listed, and in what order."""
        start = (number - 1) * PAGE_SIZE
        # Ids come first, because an index alone can often skip the earlier pages.
        ids = list(found.values_list("pk", flat=True)[start : start + PAGE_SIZE + 1])
        loaded = rows.order_by().in_bulk(ids[:PAGE_SIZE])
        return cls([loaded[pk] for pk in ids if pk in loaded], number, len(ids) > PAGE_SIZE)

    @property
    def first(self) -> int:
        return (self.number - 1) * PAGE_SIZE + 1

    @property
    def last(self) -> int:
        return self.first + len(self.result_list) - 1


class HistoryAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """A list and a page to read for each row, from templates/admin/games/MODEL/.

    Django's own list counts every row, filters on any column that the URL names, the deck
    included, and silently drops a bad value. So the list here is a form and a query.
    """

    filters: type[Filters]
    list_title = ""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def list_context(self, rows: list[Any]) -> dict[str, Any]:
        return {}

    def page_context(self, row: Any) -> dict[str, Any]:
        return {}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        self._require_reader(request)
        form, rows = self.filters(request.GET), self.get_queryset(request)
        page = Page([])
        if form.is_valid():
            page = Page.of(rows, found=form.apply(rows), number=form.cleaned_data["p"] or 1)
        title = self.list_title or str(self.opts.verbose_name_plural).capitalize()
        # `cl.result_list` is where Django's own lists keep their rows.
        context = {"title": title, "form": form, "cl": page} | self.list_context(page.result_list)
        return self.render(request, "list", context, status=400 if form.errors else 200)

    def change_view(self, request: HttpRequest, object_id: str, *_: Any, **__: Any) -> HttpResponse:
        self._require_reader(request)
        row = self.get_object(request, object_id)
        if row is None:
            return self.missing(request)
        return self.render(
            request, "page", {"title": str(row), "row": row} | self.page_context(row)
        )

    def render(
        self, request: HttpRequest, name: str, context: dict[str, Any], status: int = 200
    ) -> HttpResponse:
        from games.formats.exports import FORMATS

        shared = {"opts": self.opts, "formats": FORMATS}
        context = self.admin_site.each_context(request) | shared | context
        template = f"admin/games/{self.opts.model_name}/{name}.html"
        return TemplateResponse(request, template, context, status=status)

    def missing(self, request: HttpRequest) -> HttpResponse:
        messages.warning(request, f"There is no such {self.opts.verbose_name} in the history.")
        return redirect(f"admin:games_{self.opts.model_name}_changelist")

    def route(self, pattern: str, view: Callable[..., Any], name: str) -> URLPattern:
        """A URL under this model's, for staff who are logged in."""
        name = f"games_{self.opts.model_name}_{name}"
        return path(pattern, self.admin_site.admin_view(view), name=name)

    def _require_reader(self, request: HttpRequest) -> None:
        if request.method not in ("GET", "HEAD") or not self.has_view_permission(request):
            raise PermissionDenied

"""Django's admin, under this site's name."""

from functools import wraps
from typing import Any

from django.contrib import admin
from django.contrib.admin import apps
from django.http import HttpRequest
from django.shortcuts import redirect

from pokersite.guard import uploads


class AdminSite(admin.AdminSite):
    site_header = site_title = "Pokersite admin"
    index_title = "Overview"
    index_template = "admin/games/front.html"
    enable_nav_sidebar = False  # the top bar leads everywhere

    def get_urls(self) -> list[Any]:
        """Django's "view on site" would tell any staff the link of any game's table."""
        return [url for url in super().get_urls() if getattr(url, "name", "") != "view_on_site"]

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from games.admin.front import front_page  # models are not ready when this is imported

        return super().index(request, front_page())

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        @wraps(view)
        def with_upload_pass(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            response = view(request, *args, **kwargs)
            if not cacheable and self.has_permission(request):  # it may just have logged out
                uploads.give_pass(response)
            return response

        return super().admin_view(with_upload_pass, cacheable)

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Attempts count against the address, so that a stranger cannot lock an account."""
        from games.web import quotas
        from games.web.api_errors import TooManyError
        from games.web.refusals import limit_response

        if request.method in ("GET", "HEAD"):
            return super().login(request, extra_context)
        try:
            quotas.logins.take(request)
        except TooManyError as refusal:
            return limit_response(request.path, refusal)
        response = super().login(request, extra_context)
        if response.status_code == 302:
            quotas.logins.clear(request)
            uploads.give_pass(response)
        return response

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Logging out empties the session, but should not cost a host their tables."""
        from games.services.guests import SESSION_KEY

        guest = request.session.get(SESSION_KEY)
        response = super().logout(request, extra_context)
        uploads.take_pass(response)
        if guest:
            request.session[SESSION_KEY] = guest
        return response


class AdminConfig(apps.AdminConfig):
    default_site = "pokersite.admin_site.AdminSite"

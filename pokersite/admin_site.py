"""Django's admin, under this site's name."""

from typing import Any

from django.contrib import admin
from django.contrib.admin import apps
from django.http import HttpRequest
from django.shortcuts import redirect


class AdminSite(admin.AdminSite):
    site_header = site_title = "Pokersite admin"
    index_title = "Overview"
    index_template = "admin/games/front.html"
    enable_nav_sidebar = False  # the top bar leads everywhere

    def index(self, request: HttpRequest, extra_context: Any = None) -> Any:
        from games.admin.front import front_page  # models are not ready when this is imported

        return super().index(request, front_page())

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Logging out empties the session, but should not cost a host their tables."""
        from games.services.guests import SESSION_KEY

        guest = request.session.get(SESSION_KEY)
        response = super().logout(request, extra_context)
        if guest:
            request.session[SESSION_KEY] = guest
        return response


class AdminConfig(apps.AdminConfig):
    default_site = "pokersite.admin_site.AdminSite"
